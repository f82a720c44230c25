package forms

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestJSON(t *testing.T) { check(t, jsonSamples()) }

func jsonSamples() []sample {
	one, both, shaped, diagonal := []string{first}, []string{first, second}, []string{first + inJigsaw}, []string{first + " rules=diagonal"}
	fill := strings.NewReplacer("$A", `"`+first+`"`, "$B", `"`+second+`"`, "$6", `"`+six+`"`, "$M", `"`+jigsaw+`"`, "$S", `"`+scattered+`"`, "$F", `"`+full+`"`).Replace
	mapRows, marks := "["+rowList.of(relabeled(jigsaw, "012345678"))+"]", "1.......9"+strings.Repeat("123456789", 80)
	commas := layout{between: ", ", close: ",", blank: "_"}
	bars := layout{open: "| ", between: ", ", blank: "<>"}
	return []sample{
		{"Python", "def main():\n  p = {'name': 'it\\'s \"x\"', 1: True, 'grid': (\n" + layout{open: "(", between: ", ", close: "), # row", blank: "None"}.of(first) + "),}\n  print(p)\n", one},
		{"NumPy", "g = np.array([" + layout{open: "[", between: " ", close: "]", blank: "0"}.of(first) + "], dtype=int)", one},
		{"C", "int g[9][9] = {\n" + layout{open: "{", between: ",", close: "},", blank: "0"}.of(first) + "};", one},
		{"curly quotes", "{“puzzle”: “" + first + "”}", one},
		{"assigned solution", "solution = [" + rowList.of(full) + "]\npuzzle = [" + rowList.of(first) + "]", one},
		{"assigned full grid", "solution = [" + rowList.of(full) + "]", []string{full}},
		{"assigned full grids", "solution1 = [" + rowList.of(full) + "]\nsolution2 = [" + rowList.of(full) + "]", []string{full, full}},
		{"array2d", "/* a\n1 2 3 4 */\nn = 9; % size\nx = array2d(1..n, 1..9, [\n" + commas.of(first) + "]);\nm = 3;", one},
		{"small array2d", "x = array2d(1..4, 1..4,\n[" + commas.of(small) + "]);", []string{small}},
		{"MiniZinc bars", "n = 9;\nx =\n[" + bars.of(first) + "|];\ny = [" + bars.of(second) + "|];", both},
		{"MiniZinc on one line", "n=9;x=[" + strings.ReplaceAll(bars.of(first), "\n", "") + "|];", one},
		{"short MiniZinc row", "x = [" + strings.Replace(bars.of(first), "3, ", "", 1) + "|];", []string{"!2: row 2 has 8 cells"}},
		{"escapes", `{"p\u0075zzle": "` + strings.NewReplacer("\n", `\r\n`, ".", `\u002e`).Replace(layout{between: `\t`, blank: "."}.of(first)) + `", "a\/b": "\""}`, one},
		{"bad escape", lines(`{"puzzle": "\q"}`, `{"puzzle": "`+second+`"}`), []string{"!1: invalid character", second}},
		{"cut JSON Lines", lines(`{"puzzle": [[1, 2], [3,`, `{"id": 2,`, `{"puzzle": "`+second+`"}`), []string{"!1: a list or object", "!2: a list or object", second}},
		{"damaged grids under any name", `{"a": "` + first + `", "b": [[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0]], "c": [` + strings.Repeat("0,", 80) + "]}", []string{first, "!1: the grid has 3 rows", "!1: found 80"}},
		{"titles between lists", "-----\n" + strings.Repeat("["+rowList.of(first)+"]\n-----\nDay 1234\n", 5), slices.Repeat(one, 5)},
		{"deep lists", strings.Repeat("[", 100), []string{"!1: the lists are nested too deeply"}},
		{"few cells after lists", lines(`["`+first+`"]`, "7 0 9 0 0", `["`+first+`"] 7.9....3`, `["`+first+`"] 10.5`, "7.9"), []string{first, "!2: there are cells", first, "!3: there are cells", first, "!5: there are cells"}},
		{"cut puzzle under any name", `{"easy": "` + first[:30] + `", "hard": "` + second + `"}`, []string{"!1: found 30", second}},
		{"cut digits under any name", `{"a": "` + zeros(first)[:50] + `", "b": "` + second + `"}`, []string{"!1: found 50", second}},
		{"grid after lists", "[" + rowList.of(first) + "]\n" + compact.of(second), []string{first, "!11: there are cells outside"}},
		{"lists", "grids = [[\n" + rowList.of(first) + "], [" + rowList.of(second) + "]]", both},
		{"bare row lists", rowList.of(first), one},
		{"list of strings", `["` + first + `", "` + second + `"]`, both},
		{"list of pairs", `[[1, "` + first + `", "` + full + `"], [2, "` + second + `", "` + full + `"]]`, both},
		{"list of rows", "[" + layout{open: "'", close: "',", blank: "."}.of(first) + "]", one},
		{"objects", `{"box": [3, 3], "solution": [` + rowList.of(full) + `], "puzzle": [` + rowList.of(first) + `]}` + "\n" + `{"id": 7, "q": "` + second + `"}`, both},
		{"empty string in a list", `["` + first + `", "", "` + second + `"]`, []string{first, `!1: "" is not a puzzle`, second}},
		{"open list", "[" + rowList.of(first), []string{"!1: a list or object starts here"}},
		{"broken object", lines(`{"puzzle": "`+first[:30], `{"puzzle": null}`, `{"puzzle": "`+second+`"}`), []string{"!1: a string is cut", "!2: ", second}},

		{"map before its puzzle", fill(`{"regions": $S, "puzzle": $A}`), []string{first + " regions=" + scattered}},
		{"map as rows", fill(`{"puzzle": $A, "boxes": ` + mapRows + "}"), shaped},
		{"map as strings", fill(`{"puzzle": $A, "b": [` + layout{open: "'", close: "',"}.of(jigsaw) + "]}"), shaped},
		{"map under any key", fill(`[{"puzzle": $A, "b": ` + mapRows + `}, {"puzzle": $A, "b": $M}, {"puzzle": $A, "b": $S}]`), []string{shaped[0], shaped[0], "!10: the grid beside"}},
		{"map in a list", fill(`[[1, $A, $M, $F], [2, $B]]`), []string{shaped[0], second}},
		{"map as the next item", fill(`[$A, $M, $B]`), []string{shaped[0], second}},
		{"map of a full grid", fill(`{"grid": $F, "regions": $M}`), []string{full + inJigsaw}},
		{"map for all", fill(`{"puzzles": [$A, $B], "meta": {"regions": $M}}`), []string{shaped[0], second + inJigsaw}},
		{"a map for each", fill(`{"puzzles": [$A, $B], "regions": [$M, $S]}`), []string{shaped[0], second + " regions=" + scattered}},
		{"uneven map", fill(`{"puzzle": $A, "regions": ` + strings.Replace(mapRows, "0", "1", 1) + "}"), []string{"!1: the region of r1c1 has 10 cells"}},
		{"small map", `{"puzzle": "` + five + `", "regions": [` + rowList.of(relabeled(fiveMap, hex)) + "]}", []string{five + inFive}},
		{"MiniZinc map", "diagonal = true;\nx = [" + bars.of(first) + "|];\nregion = array2d(1..9, 1..9, [" + commas.of(relabeled(scattered, hex)) + "]);",
			[]string{first + " regions=" + scattered + " rules=diagonal"}},
		{"variables in turn", fill("puzzle1 = [$A]\nregions1 = $M\npuzzle2 = [$B]\nregions2 = $S"), []string{shaped[0], second + " regions=" + scattered}},
		{"flags", fill(`{"variantSudoku": 1, "givens": $A, "diagonals": true, "antiKnight": false, "cages": [], "thermo": null, "x": 3}`), diagonal},
		{"list of rules", fill(`{"rules": ["X", "anti_king"], "puzzles": [$A, $B]}`), []string{first + " rules=diagonal,anti-king", second + " rules=diagonal,anti-king"}},
		{"object of rules", fill(`{"puzzle": $A, "constraints": {"diagonal": true, "killer": false}}`), diagonal},
		{"rules as objects", fill(`{"puzzle": $A, "constraints": [{"type": "diagonal"}, {"type": "windoku", "enabled": false}]}`), diagonal},
		{"nested flag", fill(`{"options": {"isDiagonal": 1}, "data": {"puzzle": $A}}`), diagonal},
		{"rule after the records", fill(`{"puzzles": [{"q": $A}], "variant": "x"}`), diagonal},
		{"rules in a first object", fill(lines(`{"title": "A", "variant": "x"}`, `{"puzzle": $A}`)), diagonal},
		{"rules of a lost puzzle", fill(`[{"id": 1, "variant": "x"}, {"id": 2, "puzzle": $A}]`), []string{"!1: this item has no puzzle", first}},
		{"rules of one record", fill(lines(`{"puzzle": $A, "variant": "Sudoku X"}`, `{"puzzle": $B}`)), []string{diagonal[0], second}},
		{"rule as a heading", fill(`{"diagonal": [$A], "classic": [$B]}`), []string{diagonal[0], second}},
		{"rule as a label", fill(`["diagonal", $A, "easy", $B]`), []string{diagonal[0], second}},
		{"rule in a tuple", fill(`[[$A, "diagonal"], [$B, "hard"]]`), []string{diagonal[0], second}},
		{"data frame", fill(`{"puzzle": {"0": $A, "1": $B}, "diagonal": {"0": true, "1": false}}`), []string{diagonal[0], second}},
		{"list with a header", fill(`{"columns": ["puzzle", "diagonal"], "data": [[$A, true], [$B, false]]}`), []string{"!1: a list of column names", "!1: a list of column names"}},
		{"lacked rules", fill(lines(`{"puzzle": $A, "cages": [{"sum": 9}]}`, `{"puzzle": $A, "constraints": [{"type": "thermo", "cells": ["R1C1"]}]}`,
			`{"puzzle": $A, "rules": "rossini"}`, `{"puzzle": $A, "diagonal+": true}`, `{"puzzle": $A, "odd": ["R1C1"]}`)),
			[]string{`!1: the puzzle has the rule "cages"`, `!2: the puzzle has the rule "thermo"`, `!3: the puzzle has the rule "rossini"`, `!4: the puzzle has the rule "diagonal+"`, `!5: the puzzle has the rule "odd"`}},
		{"rules within keys", fill(lines(`{"q": $A, "check_diagonals": true}`, `{"q": $A, "variantType": "diagonal"}`, `{"q": $A, "diagonalsDiffer": true}`, `{"q": $A, "oddCells": [1]}`, `{"q": $A, "non_consecutive": 1}`)),
			[]string{diagonal[0], diagonal[0], `!3: the puzzle has the rule "diagonalsDiffer"`, `!4: the puzzle has the rule "oddCells"`, `!5: the puzzle has the rule "non_consecutive"`}},
		{"keys that only resemble rules", fill(`{"q": $A, "diagonal_clues": 3, "steps": {"skyscraper": 2, "naked_quadruple": 1}, "anti_diagonal_symmetry": true, "symmetry_type": "diagonal"}`), one},
		{"object about the givens", fill(`{"q": $A, "symmetry": {"type": "diagonal"}}`), one},
		{"mask of the givens", fill(`{"mask": "` + strings.Repeat("100", 27) + `", "q": $A}`), one},
		{"boxes", fill(`[{"q": $6, "box": "3x2"}, {"q": $6, "box": [3, 2]}, {"q": $6, "box": {"width": 2, "height": 3}}, {"q": $6, "boxWidth": 2}, {"q": $6, "width": 2, "height": 3}]`),
			slices.Repeat([]string{six + " box=3x2"}, 5)},
		{"size of the grid", fill(`{"q": $6, "width": 6, "height": 6, "shape": [6, 6]}`), []string{six}},
		{"pencilmarks", fill(`[{"q": $A, "pencilmarks": "` + marks + `"}, {"q": $A, "candidates": [[9, 1]` + strings.Repeat(", []", 80) + `]}, {"candidates": "` + marks + `"}]`), []string{first + marks, first + marks, marks}},
		{"record cut in its map", fill(lines(`{"puzzle": $A, "regions": "AAA`, `{"puzzle": $B}`)), []string{"!1: a string is cut", second}},
	}
}

// spellings are the Go values that a program may keep a puzzle in.
var spellings = map[string]func(puzzle string) any{
	"string":         func(p string) any { return p },
	"spaces":         func(p string) any { return strings.ReplaceAll(p, ".", " ") },
	"drawing":        func(p string) any { return layout{between: " ", blank: ".", box: " | ", band: "--+--+--\r\n"}.of(p) },
	"rows":           func(p string) any { return strings.Fields(compact.of(p)) },
	"rows of spaces": func(p string) any { return words(layout{blank: " "}.of(p), "\n") },
	"cells":          func(p string) any { return strings.Split(p, "") },
	"numbers": func(p string) any {
		var numbers []*int
		for _, cell := range strings.Split(p, "") {
			if numbers = append(numbers, nil); cell != "." {
				numbers[len(numbers)-1] = new(symbolOf(cell).value)
			}
		}
		return slices.Collect(slices.Chunk(numbers, 9))
	},
}

func TestMarshaledJSON(t *testing.T) {
	type object = map[string]any
	type list = []any
	const missing = "!"
	for name, spell := range spellings {
		a, b, solved := spell(first), spell(second), spell(full)
		for i, test := range []struct {
			value any
			want  []string
		}{
			{a, []string{first}},
			{list{a, solved, b}, []string{first, full, second}},
			{list{list{}, a, "failed", b, 0, false, a, "end"}, []string{missing, first, missing, second, missing, missing, first}},
			{list{"easy", a, "hard", b}, []string{first, second}},
			{object{"grid": solved}, []string{full}},
			{object{"grids": list{solved, solved}}, []string{full, full}},
			{object{"solved": solved, "unsolved": a}, []string{first}},
			{object{"solvedSoFar": b, "toBeSolved": a}, []string{first}},
			{object{"not_solved": list{a}, "unanswered": list{b}}, []string{first, second}},
			{object{"puzzles_with_solutions": list{list{1, a, solved}, list{2, solved, b}}}, []string{first, second}},
			{object{"grid": solved, "task": a, "z": object{"board": solved}}, []string{first}},
			{object{"grids": list{solved, solved}, "tasks": list{a, b}}, []string{first, second}},
			{object{"question": "Solve <this> “é”\n", "task": a, "by": list{object{"name": "A"}}, "box": list{3, 3}}, []string{first}},
			{list{object{"id": 1}, object{"task": a}, object{"solution": solved}, object{"puzzle": nil}, nil, object{"task": b}, object{}},
				[]string{missing, first, missing, missing, missing, second, missing}},
			{list{list{"id", "puzzle"}, list{1, nil}, list{2024, a}, list{3, ""}}, []string{missing, first, missing}},
			{object{"puzzle": object{"0": a, "1": nil, "2": b}}, []string{first, missing, second}},
		} {
			tight, err := json.Marshal(test.value)
			if err != nil {
				t.Fatal(err)
			}
			indented, _ := json.MarshalIndent(test.value, "", "\t")
			flush, _ := json.MarshalIndent(test.value, "", "")
			for _, text := range [][]byte{tight, indented, flush} {
				got := readAll(t, strings.NewReader(string(text)), 0)
				if !slices.EqualFunc(got, test.want, strings.HasPrefix) {
					t.Errorf("%s, value %d: got %q, want %q, from %s", name, i, got, test.want, tight)
				}
			}
		}
	}
}

func TestJSONLinesKeepTheirPlaces(t *testing.T) {
	text := lines(`{"id": 1}`, `{"q": "`+small+`"}`, `{"id": 3}`, `{"q": "`+first+`", "serial": "0001000200030004"}`)
	expect(t, readAll(t, strings.NewReader(text), 0), "!1: this item has no puzzle", small, "!3: this item has no puzzle", first)
}

func TestManyFullGrids(t *testing.T) {
	const many = maxCells + 10
	grids := "[" + strings.Repeat(`"`+full+`",`, many) + "]"
	expect(t, readAll(t, strings.NewReader(`{"a": "`+first+`", "b": `+grids+"}"), 0), first)
	expect(t, readAll(t, strings.NewReader(`{"b": `+grids+"}"), 0), slices.Repeat([]string{full}, many)...)
}

func TestRuleAfterManyPuzzles(t *testing.T) {
	text := `{"puzzles": [` + strings.Repeat(`"`+first+`",`, maxFinds+1) + `], "diagonal": true}`
	got := readAll(t, strings.NewReader(text), 0)
	expect(t, got[maxFinds-1:], first, first+" rules=diagonal", "!1: this rule or region map came after")
}
