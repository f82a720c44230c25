package forms

import (
	"strconv"
	"strings"
	"testing"
)

func TestTables(t *testing.T) { check(t, tableSamples()) }

func tableSamples() []sample {
	one, both, shaped := []string{first}, []string{first, second}, []string{first + inJigsaw}
	spaces, marks := strings.ReplaceAll(first, ".", " "), strings.Repeat("123456789", 81)
	names := func(stem string, n int) (header string) {
		for i := range n {
			header += "," + stem + strconv.Itoa(i)
		}
		return header
	}
	spread := func(grid string) string { return "," + strings.Join(characters(grid), ",") }
	digits := relabeled(jigsaw, hex)
	return []sample{
		{"a column for each label", lines("puzzle"+names("region", 81), first+spread(digits), first+spread(scattered), first+spread("2"+digits[1:]), second+strings.Repeat(",", 81)),
			[]string{shaped[0], first + " regions=" + scattered, "!4: the region of r1c1 has 10 cells", second}},
		{"a column for each row of a map", lines("puzzle"+names("regions_", 9), first+","+strings.Join(strings.Fields(compact.of(scattered)), ",")), []string{first + " regions=" + scattered}},
		{"labels under any names", lines("puzzle"+names("c", 81), second+spread(full), first+spread(digits), first+spread(scattered), second+spread(strings.Repeat("112", 27))),
			[]string{second, shaped[0], "!4: the grid beside", second}},
		{"labels without a header", lines(second+",7"+spread(full), first+",7"+spread(digits)), []string{second, shaped[0]}},
		{"JSON under a known name", lines("puzzle,constraints", first+`,"{""diagonal"": true, ""killer"": false}"`), []string{first + " rules=diagonal"}},
		{"named map in a field of JSON", lines("puzzle,meta", first+`,"{""by"": ""Ann"", ""regions"": ""`+jigsaw+`"", ""symmetry"": {""type"": ""diagonal""}}"`), shaped},
		{"map in a field of JSON", lines("puzzle,meta", first+`,"{""b"": ""`+jigsaw+`""}"`), shaped},
		{"table", lines("My puzzles", "id;solution;Puzzle", "1;"+full+";"+first, ";;", "2;"+full+";"+second), both},
		{"table without a header", lines(full+","+first, full+","+second), both},
		{"table with a comment", lines("id,puzzle,solution", "1,"+first+","+full, "# 2,"+first, "3,"+second), both},
		{"quotes", lines("name,quizzes", `"a, ""b""",`+first, `"two`, `lines",`+second), both},
		{"tables joined", lines("id,puzzle", "1,"+first, "puzzle,id", second+",2"), both},
		{"empty rows above a header", lines(",,,,", "Round 2,,,,", ",,,,", "no,by,puzzle,level,week", "1,A,"+first+",easy,3"), one},
		{"empty row above records", lines(";;;;", "1;A;"+first+";easy;3", "2;B;"+second+";easy;3"), both},
		{"spaces in a field", lines("id,puzzle,level", "1,"+spaces+",easy", `2,"`+spaces+`",easy`), []string{first, first}},
		{"grid in a field", "id,puzzle\n1,\"" + compact.of(first) + "\"\n2," + second, both},
		{"stray quote", lines("puzzle,name", first+`,5" tall`, second+",b"), both},
		{"misleading header", lines("puzzle,cells", "1,"+first, "2,"+second), both},
		{"markdown", lines("| id | puzzle |", "|---|---|", "| 1 | "+first+" |"), one},
		{"two records on a line", lines("id,puzzle", "1,"+first+"2,"+second, "3,"+first+",4,"+second, "5,"+second), []string{"!2: found 2 puzzles", "!3: found 2", second}},
		{"a header picks the puzzle", lines("start,puzzle", first+","+second), []string{second}},
		{"lost values", lines("id,puzzle", "#DIV/0!,"+first, "2,#N/A"), []string{first, "!3: "}},
		{"rounded number", lines("id,puzzle", "1,4.3E+80", "2,"+second), []string{`!2: "4.3E+80" is a number`, second}},
		{"no puzzle beside a solution", lines("puzzle,solution", ","+full, first+","+full, ","+full), []string{"!2: ", first, "!4: "}},
		{"no puzzle in the first records", lines("1,,easy", "b,,hard", "3,"+first+",easy"), []string{"!1: the record has no", "!2: the record has no", first}},
		{"no puzzle in the first field", lines(";easy", first+";hard", second+";easy"), []string{"!1: ", first, second}},
		{"padded title without a header", lines("My puzzles,,", "1,"+first+",easy"), one},

		{"Excel's separator", lines("sep=;", "id;puzzle", "1;"+first), one},
		{"column of maps", lines("puzzle,regions", second+",", first+","+jigsaw, first+","+scattered, first+","+jigsaw[1:]),
			[]string{second, first + inJigsaw, first + " regions=" + scattered, "!5: the region map has 80 labels"}},
		{"maps without a header", lines(relabeled(jigsaw, "012345678")+";"+zeros(first), full+";"+second, relabeled(jigsaw, hex)+";"+first), []string{first + inJigsaw, second, first + inJigsaw}},
		{"maps under any name", lines("puzzle,b", second+",", first+","+jigsaw, first+","+relabeled(scattered, hex)), []string{second, first + inJigsaw, "!4: the grid beside"}},
		{"map as a list in a field", lines("puzzle,regions", first+`,"[`+strings.ReplaceAll(rowList.of(relabeled(jigsaw, hex)), "\n", "")+`]"`), shaped},
		{"small maps", lines("puzzle\tlayout", five+"\t"+fiveMap), []string{five + inFive}},
		{"named solutions are not checked", lines("puzzle,solution", first+",21"+full[2:], second+",21"+full[2:]), both},
		{"columns of rules", lines("puzzle,variant,Anti Knight", second+",classic,FALSE", first+",X,0", first+`,"diagonal, windoku",yes`, second+",,"),
			[]string{second, first + " rules=diagonal", first + " rules=diagonal,windoku,anti-knight", second}},
		{"header without a puzzle's name", lines("start,diagonal", first+",true"), []string{first + " rules=diagonal"}},
		{"rules without a header", lines(second+",easy", first+",diagonal", first+",rules=windoku"), []string{second, first + " rules=diagonal", first + " rules=windoku"}},
		{"lacked rule", lines("puzzle,cages", second+",[]", first+",R1C1 R1C2 9"), []string{second, `!3: the puzzle has the rule "cages"`}},
		{"columns of the box", lines("puzzle,box_width,box_height", six+",2,3"), []string{six + " box=3x2"}},
		{"harmless columns", lines("puzzle,region,type,symmetry,x,candidates", first+",Northern Ireland,daily,diagonal,1,212"), one},
		{"column of pencilmarks", lines("givens,candidates", first+","+marks), []string{first + marks}},
		{"only pencilmarks", lines("id,candidates", "1,"+marks), []string{marks}},
		{"setting above the header", lines("Variant: diagonal,", "id,puzzle", "1,"+first), []string{first + " rules=diagonal"}},
		{"setting as a row", lines("variant,x", "id,puzzle", "1,"+first), []string{first + " rules=diagonal"}},
		{"two rows of names", lines("Details,,Values", "id,puzzle,level", "1,"+first+",easy"), one},
		{"too many fields", lines("puzzle,diagonal", first+",a,true"), []string{"!2: the record has 3 fields"}},
	}
}
