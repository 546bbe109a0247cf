package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/thin"
)

// A race sets glyphgram against a peer.
type race struct {
	name       string
	ours, peer job
	target     float64 // the least ratio of the peer's time to ours, if any
	clock      bool    // whether the times are on the clock, and not CPU times
	same       bool    // whether both sides must report the same work
	maxPeak    float64 // the limit on our memory, if any

	portableTarget float64 // if set, the race is also run with -tags purego, for this target
}

func peerTable() table {
	t := table{
		key: "peers", title: "Beside the peers",
		legend: "Times are CPU times on one thread, for one item, unless the row says otherwise. The ratio is the peer's\n" +
			"time over glyphgram's. Where several peers do a job, the fastest is shown. A name in `code` is a whole process.",
		headings: []string{"Job", "Glyphgram", "Peer", "Ratio", "Target", "Against", "Work done (the peer's)"},
	}
	for _, r := range allRaces() {
		t.rows = append(t.rows, row{r.name, r.cells})
		if r.portableTarget > 0 {
			twin := r.portable()
			t.rows = append(t.rows, row{twin.name, twin.cells})
		}
	}
	t.rows = append(t.rows, row{"the size of the binary", binarySize})
	return t
}

func allRaces() []race {
	return slices.Concat(readingRaces(), classifierRaces(), fewExampleRaces(), pixelRaces(), automatonRaces(), batchRaces())
}

// portable returns the race with only the portable kernels on our side. Kernels are chosen
// in building, so the benchmark builds itself again, and that program calls [runAlone].
func (r race) portable() race {
	r.ours = driver("? -cache ? -lone", []input{build("tools/bench", "purego"), given(cache), given(r.name)})
	r.name, r.target = r.name+", purego", r.portableTarget
	return r
}

// runAlone times our side of a race, and writes the line that [parseReport] reads.
func runAlone(w io.Writer, name string) error {
	for _, r := range allRaces() {
		if r.name == name {
			ours, err := r.ours()
			if err == nil {
				_, err = fmt.Fprintf(w, "glyphgram\t%g\t%g\t%s\n", ours.wall, ours.cpu, ours.work)
			}
			return err
		}
	}
	return fmt.Errorf("no race is named %q", name)
}

func binarySize() ([]string, error) {
	const limit = 50e6
	file, err := derive(program, os.Stat)()
	if err != nil {
		return nil, err
	}
	return []string{formatLimited(float64(file.Size()), limit), "", "", "", "", ""}, nil
}

func pixelRaces() []race {
	var tracings, thinnings []race
	for _, size := range []struct {
		name       string
		stack      stack
		count      int
		thinTarget float64
	}{
		{"28×28", smallDigits, testCount, 5},
		{"128×128", largeDigits, largeCount, 10},
		{"2560×3300 page", digitPage, 1, 10},
	} {
		glyphs, file := size.stack.glyphs, size.stack.idx()
		tracings = append(tracings, race{
			name: "threshold and trace, " + size.name, target: 2, same: true,
			ours: library(glyphs, tracing).per(size.count), peer: cpp("contours", file),
		})
		peer := fastest(python("thin_skimage", file), python("thin_opencv", file), cpp("leptonica", file))
		for _, rule := range []thin.Rule{thin.CarrascoForcada, thin.NWG, thin.ZhangSuen, thin.GuoHall} {
			thinnings = append(thinnings, race{
				name: fmt.Sprintf("thin, %s, %s", rule, size.name), target: size.thinTarget,
				ours: library(glyphs, thinning(rule)).per(size.count), peer: peer,
			})
		}
	}
	return append(tracings, thinnings...)
}

func automatonRaces() []race {
	large, largeFiles := distances(ttss.Learner{K: 4, R: 5})
	cyclic, cyclicFiles := distances(ttss.Learner{K: 4, R: 1})
	largeTable, openFst := cpp("table", largeFiles...), cpp("openfst", cyclicFiles...)
	together, alone := measuring(queryCount), measuring(1)
	const plainTable = "plain table, Go"
	return []race{
		{name: "distance, k=4 r=5, in a batch", target: 20, portableTarget: 6, same: true, ours: library(large, together).per(queryCount), peer: largeTable},
		{name: "distance, k=4 r=5, one query", target: 20, portableTarget: 6, same: true, ours: library(large, alone).per(queryCount), peer: largeTable},
		{name: "distance, small cyclic, in a batch", target: 5, same: true, ours: library(cyclic, together).per(queryCount), peer: openFst},
		{name: "distance, small cyclic, one query", target: 5, same: true, ours: library(cyclic, alone).per(queryCount), peer: openFst},
		{
			name: "classify a quadtree of depth 4, 3 classes of 400", target: 30, same: true,
			ours: library(trees, treeClassifying).per(treeQueryCount),
			peer: named(plainTable, library(plainTrees, plainTreeClassifying).per(treeQueryCount)),
		},
		{
			name: "learn all those quadtrees", target: 10, same: true,
			ours: library(trees, treeLearning), peer: named(plainTable, plainTreeLearning),
		},
	}
}

func classifierRaces() []race {
	linearSVM := python("classify", mnistTrain.idx(), mnistTest.idx())
	pipelined := func(name string, workers int) race {
		ours, loop := inTurns(library(mnistTest.glyphs, streamingDigits(workers)), library(mnistTest.glyphs, labellingDigits))
		return race{name: "pipeline, " + name, target: 1 / 1.05, same: true, ours: ours.per(testCount), peer: named("a plain loop", loop.per(testCount))}
	}
	return []race{
		{
			name: "pixels to label, MNIST", target: 5, portableTarget: 1.5,
			ours: library(mnistTest.glyphs, labellingDigits).per(testCount), peer: linearSVM,
		},
		{
			name: "`eval`, 60,000 uncompressed digits, one worker", target: 2,
			ours: command("eval --workers 1", mnistTrain.idx()).per(trainCount), peer: linearSVM,
		},
		{
			name: "`train`, all of MNIST, two workers, on the clock", target: 1, clock: true, maxPeak: 500e6,
			ours: defaultOnMNIST.scored(mnistTest.idx()), peer: python("learn", mnistTrain.idx(), mnistTest.idx()),
		},
		{
			name: "`classify`, one small image, on the clock", target: 1, clock: true,
			ours: command("classify", oneGlyph.of(28*28).png()), peer: given(result{by: "a fixed limit", wall: 0.015}),
		},
		{
			name: "`classify`, a 12-megapixel photo", target: 1 / 1.5,
			ours: command("classify", photo), peer: named("decoding it with image/jpeg", library(derive(photo, os.ReadFile), decodingJPEG)),
		},
		pipelined("one worker, which needs no channels", 1),
		pipelined("channels to two workers on one thread", 2),
	}
}

func fewExampleRaces() []race {
	against := func(name string, data, test input) race {
		const flags = "--workers 2"
		return race{
			name: "`train`, " + name + ", two workers, CPU of both", target: 2.5,
			ours: train(flags, data).scored(test), peer: named("release 0.1.0", trainWith(firstRelease, flags, data).scored(test)),
		}
	}
	const classes, count = 500, 4 * 500
	further := stack{fmt.Sprintf("further-%d-of-%d", count, classes), func() ([]glyph, error) { return drawSymbols(2*count, classes)[count:], nil }}
	return []race{
		against("40 Korean letters of 5", realData("omniglot/korean-train.zip"), realData("omniglot/korean-test.zip")),
		against("500 invented classes of 4", handwriting(count, classes).folder(), further.folder()),
	}
}

func batchRaces() []race {
	digits := enlarged(128, testCount)
	folders := []input{digits.pngs("grey"), digits.pngs("1-bit"), digits.pngs("rgb")}
	ours, openCV := command("extract --workers 2", folders...).per(len(folders)*testCount), python("trace_files", folders...)
	races := []race{
		{name: "`extract`, 30,000 PNGs, two workers, on the clock", target: 2, clock: true, same: true, ours: ours, peer: openCV},
		{name: "`extract`, 30,000 PNGs, two workers, CPU of both", target: 1, same: true, ours: ours, peer: openCV},
		{
			name: "`extract --features segments`, 128×128, one worker", target: 4,
			ours: command("extract --features segments --workers 1", digits.idx()).per(testCount), peer: python("thin_skimage", largeDigits.idx()),
		},
	}
	for _, name := range []string{"extract", "classify", "eval"} {
		workers := func(n string) job { return process(program, name+" --workers "+n, mnistTrain.idx()).per(trainCount) }
		two, one := inTurns(workers("2"), named("one worker", workers("1")))
		races = append(races,
			race{name: "`" + name + "`, 60,000 digits, two workers, on the clock", target: 1.8, clock: true, same: true, ours: two, peer: one},
			race{name: "`" + name + "`, 60,000 digits, two workers, CPU of both", same: true, ours: two, peer: one})
	}
	return races
}

func (r race) cells() ([]string, error) {
	ours, err := r.ours()
	if err != nil {
		return nil, err
	}
	target, work := "", ours.work
	if r.target > 0 {
		target = fmt.Sprintf("%.2g×", r.target)
	}
	peer, err := r.peer()
	if err != nil {
		return []string{formatSeconds(r.seconds(ours)), "", "", target, "not run: " + err.Error(), work}, nil
	}
	if r.same && ours.work != peer.work {
		return nil, fmt.Errorf("%s, but %s from %s", ours.work, peer.work, peer.by)
	}
	if r.same {
		work += " (the same)"
	} else if peer.work != "" {
		work += " (" + peer.work + ")"
	}
	if r.maxPeak > 0 {
		work += ", peak " + formatLimited(ours.memory, r.maxPeak)
	}
	ratio := r.seconds(peer) / r.seconds(ours)
	return []string{
		formatSeconds(r.seconds(ours)), formatSeconds(r.seconds(peer)),
		threeDigits(ratio) + "×", verdict(target, ratio >= r.target), peer.by, work,
	}, nil
}

func (r race) seconds(of result) float64 {
	if r.clock {
		return of.wall
	}
	return of.cpu
}
