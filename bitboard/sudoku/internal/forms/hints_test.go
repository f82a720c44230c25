package forms

import (
	"fmt"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

func TestHints(t *testing.T) { check(t, hintSamples()) }

func unclear(line int) string { return fmt.Sprintf("!%d: it is unclear whether", line) }

func hintSamples() []sample {
	both, diagonal := []string{first, second}, first+" rules=diagonal"
	a, b := compact.of(first), compact.of(second)
	return []sample{
		{"comment above lines", lines("# rules: anti-knight", first, second), []string{`!2: it is unclear whether "# rules: anti-knight" holds for this puzzle; want "rules: anti-knight" or --rule`, unclear(3)}},
		{"comments among lines", lines(first, "// Variant = X", second, "# rules: none", first), []string{first, unclear(3), first}},
		{"comment beside a puzzle", lines(first, first+" # diagonal: yes", second), []string{first, unclear(2), second}},
		{"comment in a table's line", lines("1,"+first, "2,"+first+" # rules: x", "3,"+second), []string{first, unclear(2), second}},
		{"comment below a grid", a + "% size=9 rules=windoku\n", []string{unclear(1)}},
		{"comment above a table", lines("Week 1", "# rules: x", "id,puzzle", "1,"+first), []string{unclear(4)}},
		{"comment in a table", lines("id,puzzle", "1,"+first, "# rules: x", "2,"+first), []string{first, unclear(4)}},
		{"comment in JSON", lines("{ // rules: x", `"puzzle": "`+first+`"}`), []string{unclear(2)}},
		{"comment in XML", `<a><!-- rules: x --><game data="` + first + `"/></a>`, []string{unclear(1)}},
		{"comment on a box", lines("# box: 3x2", six, "# box: 2x3", six), []string{unclear(2), six}},
		{"comment with a map", lines("# regions: "+jigsaw, first), []string{"!2: this 9x9 jigsaw has no regions"}},
		{"comment on a lacked rule", lines("# variant: killer", first), []string{`!2: the puzzle has the rule "killer"`}},
		{"comment on a rule in prose", lines("# Rules: both diagonals hold 1-9", first), []string{unclear(2)}},
		{"comment on a known rule and a new one", lines("# rules: slingshot, anti-knight (chess)", first), []string{unclear(2)}},
		{"comment on a lacked rule in prose", lines("# variant: Little Killer", first), []string{`!2: the puzzle has the rule "killer"`}},
		{"comment on a new variant", lines("# variant: slingshot", first), []string{`!2: the puzzle has the rule "slingshot"`}},
		{"comment with a rule's cells", lines("# cages: 10=r1c1,r1c2 7=r2c1,r3c1", first), []string{`!2: the puzzle has the rule "cage"`}},
		{"remark with a rule's cells", lines(first+" # thermo r1c1 r1c2", second), []string{`!1: the puzzle has the rule "thermo"`, second}},
		{"prose that ends no comment", lines("# rules: x", first, "# rules: see README", second), []string{unclear(2), unclear(4)}},
		{"comments on plain rules", lines("# Rules: every regular row has 1 to 9", "# rules: see README", "# variant: usual", "# variant: B", "# rule: Swordfish",
			"# King took r1c1", "# Skyscraper: r1c1 r2c2", first, second), both},
		{"true comments below puzzles", lines(first, "# box: 3x3", second, "# size=9 box=3x3"), both},
		{"comment below the last puzzle", lines(first, second, "# rules: x"), []string{first, unclear(2)}},
		{"comment that is true", lines("# rules: diagonal", "Sudoku X", first), []string{diagonal}},
		{"harmless comments", lines("# Sudoku X", "# Rules: each row has 1 to 9", "# symmetry: diagonal", "# see also: windoku", "# Arrow: the next cell", "# variant: classic",
			"# "+second+" rules=diagonal", "% diagonal = true;", "# try rules=x or variant=x", "# box: 3x3", first+" # not diagonal", second, "# rules: none"), both},

		{"title above numbered grids", "Sudoku X\nGrid 1\n" + a + "Grid 2\n" + a, []string{diagonal, diagonal}},
		{"title and then a plain one", "Sudoku X\n" + a + "Easy Sudoku 2\n" + b, []string{diagonal, second}},
		{"title and then another", "Sudoku X\n" + a + "Tuesday\n" + b + "Classic\n" + b, []string{diagonal, `!12: it is unclear whether "Sudoku X"`, second}},
		{"title and then another section", "Sudoku X\nGrid 1\n" + a + "Others\nGrid 1\n" + b, []string{diagonal, unclear(14)}},
		{"Roman numerals", "Sudoku IX\nEasy\n" + a + "Sudoku X\nHard\n" + b + "Puzzle XIV:\n" + a + "Puzzle XV:\n" + b, []string{first, second, first, second}},
		{"lettered titles", "Sudoku W\n" + a + "Sudoku X\n" + b + "Sudoku X\n" + a, []string{first, second, diagonal}},
		{"numerals that skip", "Sudoku II\n" + b + "Sudoku X\n" + a, []string{second, diagonal}},
		{"steps in a field", lines("puzzle,meta", first+`,"{""steps"": [{""rule"": ""naked single"", ""house"": ""row 1""}]}"`), []string{first}},
		{"steps in an object", `{"puzzle": "` + first + `", "hint": {"rule": "naked single"}, "techniques": {"Skyscraper": true}}`, []string{first}},
		{"cage in a list of clues", `{"clues": [{"at": 3}, {"type": "cage", "cells": [1, 2]}], "puzzle": "` + first + `"}`, []string{`!1: the puzzle has the rule "cage"`}},
		{"rule in a list of options", `[{"q": "` + first + `", "options": [{"diagonal": true}]}, {"q": "` + second + `"}]`, []string{unclear(1), second}},
		{"hint in a list of objects", `{"q": "` + first + `", "more": [{"look": "windoku"}]}`, []string{unclear(1)}},
		{"harmless lists of objects", `{"q": "` + first + `", "moves": [{"rule": "naked single", "house": "row 1", "candidates": [1, 2, 3, 4, 5, 6, 7, 8, 9]}], ` +
			`"steps": [{"type": "diagonal"}], "images": [{"type": "png", "width": 3, "height": 3}]}`, []string{first}},
		{"cages as hints", `{"puzzle": "` + first + `", "hints": {"cages": [[0, 1]]}}`, []string{`!1: the puzzle has the rule "cages"`}},
		{"numbered names", "Puzzle 1: Killer\n" + a + "Puzzle 2: Diagonal\n" + b, both},
		{"title and then notes", "Sudoku X\n" + a + "Rating: 3\n" + a, []string{diagonal, diagonal}},
		{"setting and then a title", "Rules: x\n" + a + "Sudoku 2\n" + a, []string{diagonal, diagonal}},
	}
}

func TestHintsAreMetByOptions(t *testing.T) {
	text := lines("# rules: anti-king", first, second+" game=anti-king")
	got := readWith(t, strings.NewReader(text), Options{Terms: Terms{Rules: grid.AntiKing}})
	expect(t, got, first+" rules=anti-king", second+" rules=anti-king")
}

func TestMapWithAKeyForEachCellIsRefused(t *testing.T) {
	var keys strings.Builder
	for cell, label := range jigsaw {
		fmt.Fprintf(&keys, `, "region_%d": "%c"`, cell, label)
	}
	check(t, []sample{
		{"a key for each cell", fmt.Sprintf(`[{"q": %q%s}, {"q": %q, "region": 3}]`, first, &keys, second), []string{"!1: a map with a key for each cell", second}},
		{"a key that is repeated", strings.Repeat("box = 3;\n", 20) + "x = [" + rowList.of(first) + "];", []string{first}},
	})
}

// Each writer puts a key and a value beside first, after a plain record, so that any fast path is in use.
var keyWriters = map[string]string{
	"field":         "$B\n$A $K=\"$V\"",
	"setting":       "$B\n\n$K: $V\n$A",
	"column":        "puzzle,$K\n$B,\n$A,\"$V\"",
	"key":           `[{"q": "$B"}, {"q": "$A", "$K": "$V"}]`,
	"list":          `[{"q": "$B"}, {"q": "$A", "$K": ["$V"]}]`,
	"nested key":    `[{"q": "$B"}, {"meta": {"$K": "$V"}, "q": "$A"}]`,
	"attribute":     `<a><game data="$B"/><game data="$A" $K="$V"/></a>`,
	"JSON in CSV":   "puzzle,meta\n$B,{}\n" + `$A,"{""by"": """", ""$K"": ""$V""}"`,
	"JSON in TSV":   "$B\t{}\n$A\t" + `{"by": "", "more": [{"$K": "$V"}]}`,
	"Python in CSV": "meta;puzzle\n;$B\n{'$K': '$V'};$A",
	"JSON in JSON":  `[{"q": "$B"}, {"q": "$A", "meta": "{\"$K\": \"$V\"}"}]`,
}

func TestEveryFormReadsKeysAlike(t *testing.T) {
	const plain, doubt, lack = first, "it is unclear whether", "which qtally lacks"
	for _, test := range []struct{ key, value, want string }{
		{"style", "diagonal", first + " rules=diagonal"},
		{"antiKnight", "true", first + " rules=anti-knight"},
		{"units", "rows, columns, boxes, diagonals", first + " rules=diagonal"},
		{"units", "0 10 20 30 40 50 60 70 80", lack},
		{"lines", "R1C1 R2C2", lack},
		{"look", "diagonal", doubt},
		{"tags", "Anti Knight", doubt},
		{"name", "Sudoku X", doubt},
		{"extra", "non-consecutive", lack},
		{"extra", "killer", lack},
		{"diagonal", "false", plain},
		{"units", "ms", plain},
		{"lines", "9", plain},
		{"style", "newspaper", plain},
		{"symmetry", "diagonal", plain},
		{"difficulty", "killer", plain},
		{"tier", "Killer", plain},
		{"title", "Arrow", plain},
		{"town", "King", plain},
		{"app", "Sudoku King", plain},
		{"needs", "X-Wing", plain},
		{"done", "x", plain},
		{"text", "the givens lie on a diagonal", plain},
	} {
		for name, format := range keyWriters {
			text := strings.NewReplacer("$A", first, "$B", second, "$K", test.key, "$V", test.value).Replace(format)
			got := readAll(t, strings.NewReader(text), 0)
			last := got[len(got)-1]
			if got[0] != second || last != test.want && (last[0] != '!' || !strings.Contains(last, test.want)) {
				t.Errorf("%s: %s gave %q, want %q", name, text, got, test.want)
			}
		}
	}
}
