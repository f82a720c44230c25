package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/queens"
)

var (
	board    = queens.Board{N: 4, Blocked: []queens.Square{{Row: 0, Col: 2}}}
	solution = []int{1, 3, 0, 2}
	squares  = []queens.Square{{Row: 0, Col: 1}, {Row: 1, Col: 3}, {Row: 2, Col: 0}, {Row: 3, Col: 2}}
)

func TestQueensPictureReadsBack(t *testing.T) {
	want := queens.Board{N: 4, Placed: squares, Blocked: board.Blocked}
	if got, err := queens.ReadBoard(strings.NewReader(QueensPicture(board, solution))); !reflect.DeepEqual(got, want) {
		t.Errorf("read back %+v, error %v; want %+v", got, err, want)
	}
}

func TestQueensSVGGivesEachSolutionAPlaceInTheImage(t *testing.T) {
	for _, count := range []int{0, 1, 2, 5, 123} {
		var text bytes.Buffer
		if err := WriteQueensSVG(&text, board, slices.Repeat([][]int{solution}, count)); err != nil {
			t.Fatal(err)
		}
		var image struct {
			Width  int `xml:"width,attr"`
			Height int `xml:"height,attr"`
			Boards []struct {
				Transform string `xml:"transform,attr"`
				Uses      []struct {
					Href string `xml:"href,attr"`
					X    int    `xml:"x,attr"`
					Y    int    `xml:"y,attr"`
				} `xml:"use"`
			} `xml:"g"`
		}
		if err := xml.Unmarshal(text.Bytes(), &image); err != nil {
			t.Fatal(err)
		}
		places := make(map[string]bool)
		for _, drawn := range image.Boards {
			places[drawn.Transform] = true
			var x, y int
			_, err := fmt.Sscanf(drawn.Transform, "translate(%d %d)", &x, &y)
			if err != nil || (x+board.N)*pixelsPerSquare > image.Width || (y+board.N)*pixelsPerSquare > image.Height {
				t.Errorf("%q is outside %d by %d pixels", drawn.Transform, image.Width, image.Height)
			}
			var got []queens.Square
			for _, use := range drawn.Uses {
				if use.Href == "#queen" {
					got = append(got, queens.Square{Row: use.Y, Col: use.X})
				}
			}
			if !slices.Equal(got, squares) {
				t.Errorf("queens at %v, want %v", got, squares)
			}
		}
		if len(places) != count {
			t.Errorf("%d solutions are drawn in %d places", count, len(places))
		}
	}
}
