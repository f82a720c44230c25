package bench

import (
	"encoding/xml"
	"io"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"
	"pgregory.net/rapid"
)

// fixtures are reports of version 1, without and with the fields that were
// added to it. Never remake them: they stand for the reports that users have kept.
var fixtures = []string{"v1.json", "v1-ratios.json"}

func fixtureText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func fixture(t *testing.T) *Report {
	t.Helper()
	return mustRead(t, fixtureText(t, fixtures[0]))
}

func mustRead(t *testing.T, text string) *Report {
	t.Helper()
	report, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func written(t *testing.T, opts WriteOptions, reports ...*Report) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, reports, opts); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestFixturesLoseNothing(t *testing.T) {
	for _, name := range fixtures {
		text := fixtureText(t, name)
		got := written(t, WriteOptions{Format: JSON}, mustRead(t, text))
		for line := range strings.Lines(text) {
			if !strings.Contains(got, strings.TrimRight(line, ",\n")) {
				t.Errorf("%s lost %q", name, line)
			}
		}
	}
}

func TestBadReports(t *testing.T) {
	good := fixtureText(t, fixtures[1])
	edit := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(good, with) }
	for _, test := range []struct{ text, want string }{
		{"", "not a benchmark report"},
		{"goos: linux\n", "not a benchmark report"},
		{`{"n": 8}`, "not a benchmark report"},
		{`{"format": "qtally-bench", "version": 2, "cases": 7}`, "use a newer qtally"},
		{`{"format": "qtally-bench"}`, "no version"},
		{`{"format": "qtally-bench", "version": 1}`, "no cases"},
		{good[:len(good)/2], "damaged report: line"},
		{good + good, "damaged report: line"},
		{edit(`"rounds": 6`, `"rounds": "six"`), "rounds cannot be this string"},
		{edit(`"count": "92"`, `"count": "93"`), "signature"},
		{edit(`"problem": "queens/8"`, `"problem": "queens/7"`), "unknown problem"},
		{edit(`"problem": "queens/9"`, `"problem": "queens/8"`), "comes twice"},
		{edit(`"seconds": \[[^,]*,`, `"seconds": [`), "has 5 samples, want 6"},
		{edit(`"seconds": \[[^,]*,`, `"seconds": [0,`), "impossible time"},
		{edit(`"rounds": \[[^,]*,`, `"rounds": [`), "a possible value for each round"},
		{edit(`"seconds_high": [\d.]+`, `"seconds_high": 1`), "projection for n = 22 is impossible"},
	} {
		if _, err := Read(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// TestAnyReadableReportCanBeWritten changes the values of a good report.
func TestAnyReadableReportCanBeWritten(t *testing.T) {
	good, other := fixtureText(t, fixtures[1]), fixture(t)
	values := regexp.MustCompile(`: ("[^"\n]*"|[\d.]+)`).FindAllStringSubmatchIndex(good, -1)
	odd := rapid.SampledFrom([]string{"0", "-1", "null", `""`, "9223372036854775807", "-9223372036854775808", "1e300"})
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.SampledFrom(values).Draw(t, "place")
		report, err := Read(strings.NewReader(good[:at[2]] + odd.Draw(t, "value") + good[at[3]:]))
		if err != nil {
			return
		}
		if ranking, err := Rank([]*Report{other, report}, RankOptions{}); err == nil {
			if err := ranking.Write(io.Discard, JSON); err != nil {
				t.Fatal(err)
			}
		}
		for format, reports := range map[Format][]*Report{HTML: {report}, Go: {report}, Markdown: {other, report}} {
			var out strings.Builder
			if err := Write(&out, reports, WriteOptions{Format: format}); err != nil || strings.Contains(out.String(), "NaN") {
				t.Fatalf("%s: error %v, or a NaN", format, err)
			}
		}
	})
}

func TestGoFormat(t *testing.T) {
	report := fixture(t)
	reader := benchfmt.NewReader(strings.NewReader(written(t, WriteOptions{Format: Go}, report)), "report.txt")
	names := map[string]bool{}
	for _, c := range report.data.Cases {
		for _, want := range c.Seconds {
			reader.Scan()
			result, ok := reader.Result().(*benchfmt.Result)
			if !ok {
				t.Fatalf("%v: read %v", c.Key, reader.Result())
			}
			if got, _ := result.Value("sec/op"); math.Abs(got-want) > 1e-9 {
				t.Errorf("%v: got %v, want %v", c.Key, got, want)
			}
			names[result.Name.String()] = true
		}
	}
	if len(names) != len(report.data.Cases) {
		t.Errorf("%d cases have %d names", len(report.data.Cases), len(names))
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	report := fixture(t)
	report.data.Label = "<b>&|*\x1b\n[x]"
	both := []*Report{report, mustRead(t, fixtureText(t, fixtures[1]))}
	for format, want := range map[Format]string{
		Text:     "<b>&|*  [x]",
		Markdown: `&lt;b&gt;&amp;\|\*  \[x\]`,
		HTML:     "&lt;b&gt;&amp;|*  [x]",
	} {
		got := written(t, WriteOptions{Format: format}, both...)
		if !strings.Contains(got, want) || strings.Contains(got, "\x1b") || format != Text && strings.Contains(got, "<b>") {
			t.Errorf("%s does not have the label as %q alone", format, want)
		}
	}
	for _, chart := range []string{"peers", "queens", "heuristics", "threads", "nodes", "effort", "projections"} {
		var svg struct {
			Dots []struct{} `xml:"circle"`
		}
		if err := xml.Unmarshal([]byte(written(t, WriteOptions{Format: SVG, Chart: chart}, both...)), &svg); err != nil || len(svg.Dots) < 2 {
			t.Errorf("the %s chart: error %v, %d dots", chart, err, len(svg.Dots))
		}
	}
}

func TestPageLoadsNothing(t *testing.T) {
	page := written(t, WriteOptions{Format: HTML}, fixture(t))
	if outside := regexp.MustCompile(`src=|href="[^#]|url\(|@import|<script`).FindString(page); outside != "" {
		t.Errorf("the page has %q", outside)
	}
}

func TestWriteRefuses(t *testing.T) {
	good := fixture(t)
	for name, err := range map[string]error{
		"no report":       Write(io.Discard, nil, WriteOptions{}),
		"an empty report": Write(io.Discard, []*Report{{}}, WriteOptions{}),
		"two as JSON":     Write(io.Discard, []*Report{good, good}, WriteOptions{Format: JSON}),
		"a bad format":    Write(io.Discard, []*Report{good}, WriteOptions{Format: "pdf"}),
		"a bad chart":     Write(io.Discard, []*Report{good}, WriteOptions{Format: SVG, Chart: "pie"}),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
