package main

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func failing() (result, error) { return result{}, errors.New("no such module") }

func TestRaceRows(t *testing.T) {
	ours := given(result{cpu: 2e-6, wall: 1e-6, memory: 6e8, work: "9 contours"})
	slow := given(result{by: "slow", cpu: 9e-6, work: "8 contours"})
	quick := given(result{by: "quick", cpu: 3e-6, wall: 3e-6, work: "9 contours"})
	for _, test := range []struct {
		race
		want string
	}{
		{race{peer: fastest(failing, slow, quick), target: 2, same: true}, "2 µs | 3 µs | 1.5× | 2× **missed** | quick | 9 contours (the same)"},
		{race{peer: quick, target: 2, clock: true, same: true}, "1 µs | 3 µs | 3× | 2× | quick | 9 contours (the same)"},
		{race{peer: slow, maxPeak: 5e8}, "2 µs | 9 µs | 4.5× |  | slow | 9 contours (8 contours), peak 600 MB (limit 500 MB **missed**)"},
		{race{peer: fastest(failing), target: 2}, "2 µs |  |  | 2× | not run: no such module | 9 contours"},
		{race{peer: slow, same: true}, " |  |  |  |  | failed: 9 contours, but 8 contours from slow"},
	} {
		test.ours = ours
		races := table{key: "peers", headings: peerTable().headings, rows: []row{{"a|b", test.cells}, {"other", nil}}}
		var text strings.Builder
		failed := races.print(&text, regexp.MustCompile("peers/a"))
		if want := `| a\|b | ` + test.want + " |\n"; !strings.HasSuffix(text.String(), want) {
			t.Errorf("got %s\nwant the last row %s", &text, want)
		}
		if len(failed) != strings.Count(test.want, "failed") {
			t.Errorf("%s: the failed rows are %q", test.want, failed)
		}
	}
}

func TestRowsWithoutTheirDataSayWhy(t *testing.T) {
	t.Setenv("GLYPHGRAM_TESTDATA", "")
	needy := race{ours: library(realData("forms"), loading)}
	races := table{headings: peerTable().headings, rows: []row{{"form", needy.cells}}}
	var text strings.Builder
	if failed := races.print(&text, regexp.MustCompile("")); failed != nil || !strings.Contains(text.String(), "not run: GLYPHGRAM_TESTDATA") {
		t.Errorf("the rows %q failed in %s", failed, &text)
	}
}

func TestGrowthRow(t *testing.T) {
	quadratic := func(n int) job { return given(result{cpu: float64(n*n) * 1e-9, memory: float64(n)}) }
	got, err := series{scale: someImages, at: quadratic}.cells()
	if want := []string{"1,000 / 10,000 images", "1 ms / 100 ms", "1 kB / 10 kB", "100.0×, 10.0×"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestScalesEndTenTimesApart(t *testing.T) {
	for _, s := range allSeries() {
		if last := s.scale.sizes[len(s.scale.sizes)-2:]; last[1] != 10*last[0] {
			t.Errorf("%s ends with the sizes %v", s.name, last)
		}
	}
}

func TestBestStopsWhenItsTimeIsSpent(t *testing.T) {
	runs := []result{{wall: 0.5, cpu: 0.2}, {wall: 0.3, cpu: 0.25}, {wall: 0.4, cpu: 0.3}, {wall: 0.1, cpu: 0.1}}
	got, err := best(func() (r result, _ error) {
		r, runs = runs[0], runs[1:]
		return r, nil
	})
	if want := (result{wall: 0.3, cpu: 0.2}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestCloseRacesTakeTurns(t *testing.T) {
	slowing := 0.0
	drifting := func() (result, error) {
		slowing++
		return result{cpu: slowing}, nil
	}
	ours, peer := inTurns(drifting, drifting)
	second, _ := peer()
	if first, _ := ours(); first.cpu != 1 || second.cpu != 2 || slowing != 10 {
		t.Errorf("the best times are %v and %v, of %v runs", first.cpu, second.cpu, slowing)
	}
}

func TestOnlyFinishedInputsAreKept(t *testing.T) {
	cache, scratch = t.TempDir(), t.TempDir()
	calls := 0
	in := cached("file", func(path string) error {
		err := os.WriteFile(path, nil, 0o666)
		if calls++; calls == 1 {
			return errors.New("cut short")
		}
		return err
	})
	for call, wantErr := range []bool{true, false, false} {
		if _, err := in(); (err != nil) != wantErr {
			t.Errorf("call %d gave the error %v", call, err)
		}
	}
	if calls != 2 {
		t.Errorf("the input was made %d times, want 2", calls)
	}
}
