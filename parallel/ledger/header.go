package ledger

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qtally/qtally/parallel"
)

const magic = "qtally ledger "

// The formats differ only in that the first release refuses the second.
const (
	firstFormat = "1"
	laterFormat = "2"
)

// formatFor returns the format of a new job. The first release adds up a ledger
// even if it does not know the plan, so qtally's later plans get the later format.
// Other programs' plans keep the first, since the format is part of a job's ID.
func formatFor(plan string) string {
	switch plan {
	case "queens-color/1", "queens-color/2", "queens-rows/1", "sudoku-cells/1", "cover-steps/1":
		return firstFormat
	}
	solver, _, _ := strings.Cut(plan, "-")
	if solver == "queens" || solver == "sudoku" || solver == "cover" {
		return laterFormat
	}
	return firstFormat
}

// A header is the start of a ledger, which says what job it belongs to.
type header struct {
	format      string
	description parallel.Description
	units       int
	id          string // the digest of the lines above its own
}

// newHeader returns a job's header, and its text.
func newHeader(job *parallel.Job) (header, []byte, error) {
	spec := job.Spec()
	d := spec.Description
	if d.Problem == "" || !isWord(d.Plan) {
		return header{}, nil, errors.New("the job has no description: want a problem, and a plan of one word")
	}
	for unit := range spec.Units {
		if parts := spec.Parts(unit); parts < 1 || parts > maxParts {
			return header{}, nil, fmt.Errorf("unit %d has %d parts: a ledger takes 1 to %d", unit, parts, maxParts)
		}
	}
	h := header{format: formatFor(d.Plan), description: d, units: spec.Units}
	text := h.appendLines(nil)
	h.id = digest(text)
	return h, h.appendID(text), nil
}

// appendLines appends the lines that the ID covers.
func (h *header) appendLines(text []byte) []byte {
	text = fmt.Appendf(text, "%s%s\nplan %s\nunits %d\n", magic, h.format, h.description.Plan, h.units)
	for line := range strings.SplitSeq(h.description.Problem, "\n") {
		text = fmt.Appendf(text, "problem %s\n", line)
	}
	for _, prefix := range h.description.Prefixes {
		text = append(text, "prefix"...)
		for _, number := range prefix {
			text = fmt.Appendf(text, " %d", number)
		}
		text = append(text, '\n')
	}
	return text
}

func (h *header) appendID(text []byte) []byte { return fmt.Appendf(text, "job %s\n", h.id) }

func digest(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

// describesSame reports whether two headers differ at most in their format.
func (h *header) describesSame(other header) bool {
	a, b := h.description, other.description
	return h.units == other.units && a.Problem == b.Problem && a.Plan == b.Plan && slices.EqualFunc(a.Prefixes, b.Prefixes, slices.Equal)
}

func isWord(text string) bool { return text != "" && !strings.ContainsAny(text, " \n") }

// A reader reads a ledger by lines.
type reader struct {
	*bufio.Reader
	lines int   // how many whole lines it has read
	size  int64 // and their length
	crlf  bool  // whether the first ended in \r\n, as after a copy through Windows
}

func newReader(r io.Reader) *reader { return &reader{Reader: bufio.NewReaderSize(r, 64<<10)} }

// next returns a line without its newline. Text after the last newline is torn,
// and gives io.EOF.
func (r *reader) next() (string, error) {
	line, err := r.ReadString('\n')
	if err != nil {
		return "", err
	}
	r.lines++
	r.size += int64(len(line))
	line = line[:len(line)-1]
	// A problem's own text may end in \r, so only the first line can tell.
	if r.lines == 1 {
		r.crlf = strings.HasSuffix(line, "\r")
	}
	if r.crlf {
		line = strings.TrimSuffix(line, "\r")
	}
	return line, nil
}

var errCutShort = errors.New("the ledger ends inside its header, so it holds no counts")

var editedStart = regexp.MustCompile("^" + magic + `\d([ \t]|\r[^\n])`)

func (r *reader) header() (h header, _ error) {
	// Peeking spares us a first line of gigabytes.
	start, err := r.Peek(len(magic))
	if err != nil && err != io.EOF {
		return h, err
	}
	if !bytes.HasPrefix([]byte(magic), start) {
		return h, fmt.Errorf("not a ledger: want plain text that starts with %q, without a byte-order mark, but found %q", strings.TrimSpace(magic), start)
	}
	start, _ = r.Peek(len(magic+firstFormat) + 2)
	if editedStart.Match(start) {
		return h, errors.New(`line 1 ends in a blank or a lone \r, as if an editor had saved the ledger: want every line as it was written, with \n or \r\n`)
	}
	var problem strings.Builder
	for hash := sha256.New(); ; {
		line, err := r.next()
		if err == io.EOF {
			return h, errCutShort
		} else if err != nil {
			return h, err
		}
		key, value, _ := strings.Cut(line, " ")
		switch {
		case r.lines == 1:
			h.format = strings.TrimPrefix(line, magic)
			if h.format != firstFormat && h.format != laterFormat {
				return h, fmt.Errorf("the ledger has format %.20q, but this release reads only formats %s and %s", h.format, firstFormat, laterFormat)
			}
		case key == "job":
			h.description.Problem = strings.TrimSuffix(problem.String(), "\n")
			h.id = value
			if value != fmt.Sprintf("%x", hash.Sum(nil)) {
				return h, fmt.Errorf("lines 1 to %d: the header is damaged; copy it from another ledger of this job", r.lines)
			}
			return h, nil
		case key == "problem":
			problem.WriteString(value + "\n")
		case !h.parse(key, value):
			return h, fmt.Errorf("line %d: the header is damaged; copy it from another ledger of this job", r.lines)
		}
		io.WriteString(hash, line+"\n")
	}
}

// parse takes in a line about the plan, and reports whether it was one.
func (h *header) parse(key, value string) (ok bool) {
	switch key {
	case "plan":
		h.description.Plan = value
		return true
	case "units":
		h.units, ok = natural(value)
	case "prefix":
		var prefix []int
		for field := range strings.FieldsSeq(value) {
			number, err := strconv.Atoi(field)
			if err != nil {
				return false
			}
			prefix = append(prefix, number)
		}
		h.description.Prefixes = append(h.description.Prefixes, prefix)
		return true
	}
	return ok
}

func natural(text string) (n int, ok bool) {
	number, err := strconv.ParseUint(text, 10, 31)
	return int(number), err == nil
}

// title names the job in a message.
func (h *header) title() string {
	first, _, _ := strings.Cut(h.description.Problem, "\n")
	return fmt.Sprintf("%.40s, plan %.40s, job %.8s", first, h.description.Plan, h.id)
}
