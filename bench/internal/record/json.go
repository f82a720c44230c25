package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxReportSize = 64 << 20

const maxProjectedN = 256

// plausible reports whether times or ratios are within bounds that no real run
// comes near. The bounds keep what is drawn from them finite.
func plausible(values ...float64) bool {
	return slices.Min(values) >= 1e-12 && slices.Max(values) <= 1e15
}

// Write writes the report as JSON.
func (r *Report) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(r)
}

// Read reads a report of this version or an earlier one, and checks it.
func Read(r io.Reader) (*Report, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxReportSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxReportSize {
		return nil, fmt.Errorf("not a benchmark report: it is larger than %d MiB", maxReportSize>>20)
	}
	if err := checkHeader(text); err != nil {
		return nil, err
	}
	report := new(Report)
	if err := decode(text, report); err != nil {
		return nil, damaged(err)
	}
	if err := report.check(); err != nil {
		return nil, damaged(err)
	}
	return report, nil
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// checkHeader comes first, as the rest of a newer report may have any shape.
func checkHeader(text []byte) error {
	errForeign := errors.New("not a benchmark report; want the report.json that 'qtally bench --out DIR' writes")
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errForeign
	}
	var h header
	switch err := decode(text, &h); {
	case err != nil:
		return damaged(err)
	case h.Format != Format:
		return errForeign
	case h.Version > Version:
		return fmt.Errorf("the report has version %d, and this qtally reads up to version %d; use a newer qtally", h.Version, Version)
	case h.Version < 1:
		return damaged(errors.New("it has no version"))
	}
	return nil
}

func damaged(cause error) error { return fmt.Errorf("damaged report: %w", cause) }

// decode is json.Unmarshal with errors that name the line and no Go type.
func decode[T header | Report](text []byte, target *T) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	err := json.Unmarshal(text, target)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", lineAt(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be this %s", lineAt(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return err
}

func (r *Report) check() error {
	if len(r.Cases)+len(r.Projections) == 0 {
		return errors.New("it has no cases")
	}
	if Sign(r.Problems) != r.Signature {
		return errors.New("its problems and counts do not match its signature")
	}
	problems := map[string]bool{}
	for _, p := range r.Problems {
		if !slices.Contains(Kinds, p.Kind()) {
			return fmt.Errorf("the problem %q is of no known kind", p.Name)
		}
		problems[p.Name] = true
	}
	seen := map[Key]bool{}
	for _, c := range r.Cases {
		switch {
		case !problems[c.Problem]:
			return fmt.Errorf("a case has the unknown problem %q", c.Problem)
		case seen[c.Key]:
			return fmt.Errorf("%q comes twice", c.Key)
		}
		seen[c.Key] = true
		if err := c.check(r.Rounds); err != nil {
			return fmt.Errorf("%q %w", c.Key, err)
		}
	}
	for _, ratio := range r.Ratios {
		if !seen[ratio.Case] || !seen[ratio.Base] || len(ratio.Rounds) != max(r.Rounds, MinRounds) || !plausible(ratio.Rounds...) {
			return fmt.Errorf("the ratio of %q to %q lacks a case, or a possible value for each round", ratio.Case, ratio.Base)
		}
	}
	for _, p := range r.Projections {
		if p.N < 1 || p.N > maxProjectedN || !plausible(p.Seconds, p.High) || p.Low < 0 || p.Low > p.Seconds || p.High < p.Seconds {
			return fmt.Errorf("the projection for n = %d is impossible", p.N)
		}
	}
	return nil
}

func (c *Case) check(rounds int) error {
	switch {
	case !c.Peer() && c.Threads < 1:
		return errors.New("has no number of threads")
	case !c.Timed() && plausible(c.GaveUpAfter):
		return nil
	case len(c.Seconds) != max(rounds, MinRounds):
		return fmt.Errorf("has %d samples, want %d", len(c.Seconds), max(rounds, MinRounds))
	case c.Iterations < 1:
		return errors.New("has no number of iterations")
	case !plausible(c.Seconds...):
		return errors.New("has an impossible time")
	}
	return nil
}
