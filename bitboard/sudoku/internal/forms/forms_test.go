package forms

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A sample wants puzzles in full, and errors by their start.
type sample struct {
	name, text string
	want       []string
}

func samples() []sample {
	return slices.Concat(lineSamples(), gridSamples(), rulerSamples(), candidateSamples(), sequenceSamples(), tableSamples(), jsonSamples(), regionSamples(), xmlSamples(), hintSamples(), fatalSamples())
}

func fatalSamples() []sample {
	return []sample{
		{"UTF-16 without its mark", strings.Join(strings.Split(first+"\n", ""), "\x00"), []string{"fatal: line 1: found NUL bytes; want text saved as UTF-8 or with a byte-order mark"}},
		{"prose", "Nothing to see\n", []string{"fatal: no puzzle found"}},
		{"empty", "", []string{"fatal: no puzzle found"}},
		{"binary", "PK\x03\x04\x00\x00", []string{"fatal: line 1: found NUL bytes"}},
	}
}

func TestTextsWithoutPuzzles(t *testing.T) { check(t, fatalSamples()) }

func check(t *testing.T, samples []sample) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) { expect(t, readAll(t, strings.NewReader(s.text), 0), s.want...) })
	}
}

func TestNamedForms(t *testing.T) {
	const line = "1..............."
	sixteen := strings.Repeat(line+"\n", 16)
	for _, test := range []struct {
		form, text string
		want       []string
	}{
		{"", sixteen, []string{"!1: these 16 lines could be 4x4 puzzles or rows of a 16x16 grid; want --form lines"}},
		{"lines", sixteen, slices.Repeat([]string{line}, 16)},
		{"grids", sixteen, []string{strings.Repeat(line, 16)}},
		{"lines", lines("1000", first, jigsaw, second), []string{first + inJigsaw, second}},
		{"lines", compact.of(small), []string{"!1: ", "!2: ", "!3: ", "!4: "}},
		{"grids", lines(first), []string{"!1: found a line of 81 cells"}},
		{"text", lines("[1, 2, 3, 4] " + first), []string{first}},
		{"csv", lines("puzzle", first, second), []string{first, second}},
		{"csv", lines("puzzle;diagonal", first+";1"), []string{first + " rules=diagonal"}},
		{"json", `"` + first + `"`, []string{first}},
		{"xml", lines("Games", `x<game data="`+first+`"/>`), []string{first}},
		{"xml", lines(first), []string{"fatal: no puzzle found"}},
		{"yaml", lines(first), []string{`fatal: unknown form "yaml"; choose from xml, json, csv, text, lines, grids`}},
	} {
		expect(t, readWith(t, strings.NewReader(test.text), Options{Form: test.form}), test.want...)
	}
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	matches := func(got, want string) bool {
		return got == want || strings.Contains(want, ": ") && strings.HasPrefix(got, want)
	}
	if !slices.EqualFunc(got, want, matches) {
		t.Errorf("got\n%swant\n%s", lines(got...), lines(want...))
	}
}

func TestEncodingsAndLineEndingsChangeNothing(t *testing.T) {
	for _, s := range samples() {
		want := readAll(t, strings.NewReader(s.text), 0)
		texts := []string{strings.ReplaceAll(s.text, "\n", "\r"), "\ufeff" + strings.ReplaceAll(s.text, "\n", "\r\n")}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s.text)
			texts = append(texts, text)
		}
		for i, text := range texts {
			if got := readAll(t, iotest.OneByteReader(strings.NewReader(text)), 0); !slices.Equal(got, want) {
				t.Errorf("%s, way %d: got %q, want %q", s.name, i, got, want)
			}
		}
	}
}

func TestReadStopsWhenToldTo(t *testing.T) {
	for _, s := range samples() {
		calls := 0
		err := Read(strings.NewReader(s.text), Options{}, func(*Record) bool { calls++; return false })
		if calls > 1 || calls == 1 && err != nil {
			t.Errorf("%s: %d calls, error %v", s.name, calls, err)
		}
	}
}

func TestSizeSettlesAmbiguity(t *testing.T) {
	const line = "1..............."
	text := strings.Repeat(line+"\n", 16)
	expect(t, readAll(t, strings.NewReader(text), 4), slices.Repeat([]string{line}, 16)...)
	expect(t, readAll(t, strings.NewReader(text), 16), strings.Repeat(line, 16))
	expect(t, readAll(t, strings.NewReader(first), 4), "!1: the puzzle is 9x9; want 4x4")
}

func TestLongestLine(t *testing.T) {
	longest := first + " " + strings.Repeat("#", maxLine-len(first)-1)
	const tooLong = "!2: the line is too long"
	expect(t, readAll(t, strings.NewReader(lines(longest, longest+"#", second)), 0), first, tooLong, second)
	endless := strings.Repeat("1", maxLine+10000)
	for _, form := range []string{"%s\r%s\r%s", "%s,1\r\n%s,2\r\n%s,3", "[%q]\n[%q]\n[%q]"} {
		expect(t, readAll(t, strings.NewReader(fmt.Sprintf(form, first, endless, second)), 0), first, tooLong, second)
	}
}

// A reader that fails shows that no record waits for the bytes after its line,
// and that a line which is cut off is never taken for a whole one.
func TestLinesAreAnsweredAtOnce(t *testing.T) {
	for line, want := range map[string]string{first + "\r": first, small + "\n": small, first[1:] + "\n": "!1: found 80", "[" + rowList.of(first) + "]\n": first,
		"puzzle,id\n" + first + ",1\n": first, `{"puzzles": ["` + first + "\",\n": first, `<a><game data="` + first + "\"/>\n": first, ":0000:x:" + first + ":::\n": first} {
		source := io.MultiReader(strings.NewReader(line+second), iotest.ErrReader(errors.New("stalled")))
		expect(t, readAll(t, source, 0), want, "fatal: stalled")
	}
}

// FuzzRead checks that records are well formed, that they do not depend on
// how the bytes arrive, and that no damage to a line takes the next with it.
func FuzzRead(f *testing.F) {
	for _, s := range samples() {
		f.Add(s.text, uint8(0), uint8(len(forms)))
	}
	f.Fuzz(func(t *testing.T, text string, size, form uint8) {
		var opts Options
		opts.Terms.Box, _ = grid.DefaultBox(int(size))
		if int(form) < len(forms) {
			opts.Form = forms[form].name
		}
		got := readWith(t, strings.NewReader(text), opts)
		if len(got) == 0 {
			t.Error("neither a record nor an error")
		}
		if bytewise := readWith(t, iotest.OneByteReader(strings.NewReader(text)), opts); !slices.Equal(got, bytewise) {
			t.Errorf("got %q, but %q a byte at a time", got, bytewise)
		}
		line, _, _ := strings.Cut(strings.ReplaceAll(text, "\r", "\n"), "\n")
		got = readAll(t, strings.NewReader(lines(first, line, second)), 0)
		// A map or a setting may change its neighbors, but must not lose them.
		if _, stated := termsOfLine(toASCII(line)); !stated && len(line) < 16 && (got[0] != first || !slices.Contains(got, second)) || len(got) < 2 {
			t.Errorf("the line %q between two puzzles gave %q", line, got)
		}
	})
}
