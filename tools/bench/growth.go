package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/thin"
)

// A scale lists sizes of input. The last is ten times the one before it.
type scale struct {
	unit  string
	sizes []int
}

var (
	manyImages = scale{"images", []int{1, 10_000, 100_000}}
	someImages = scale{"images", []int{1000, 10_000}}
	fewImages  = scale{"images", []int{200, 2000}}
	pixels     = scale{"pixels", []int{16 * 16, 845_000, 8_450_000}} // up to a letter page at 300 dpi
	classes    = scale{"classes of 4", []int{2, 50, 500}}
	symbols    = scale{"symbols in 40 strings", []int{20, 500, 5000}}
)

// A series is one job at each size of a scale.
type series struct {
	name    string
	scale   scale
	at      func(size int) job
	maxPeak float64 // the limit on memory at the largest size, if any
}

func growthTable() table {
	t := table{
		key: "growth", title: "Coverage and growth",
		legend: "A name in `code` is a whole process with one worker, and its memory is the peak. The other rows call the library\n" +
			"on one thread, and give all that the call allocates, garbage included. Growth is the factor in time, and in\n" +
			"memory, between the last two sizes, which are ten times apart. A trained model classifies 100 glyphs, or its own\n" +
			"strings. An edit distance costs a string's length times an automaton's size, so longer strings grow both.",
		headings: []string{"Job", "Sizes", "CPU time", "Memory", "Growth"},
	}
	for _, s := range allSeries() {
		t.rows = append(t.rows, row{s.name, s.cells})
	}
	return t
}

func allSeries() []series {
	return slices.Concat(readingSeries(), inputSeries(), pictureSeries(), jobSeries(), learnerSeries())
}

func digits(count int) stack { return handwriting(count, 10) }

// serial is a command with one worker.
func serial(words string, inputs ...input) job { return command("--workers=1 "+words, inputs...) }

func inputSeries() (all []series) {
	load := func(name string, over scale, file func(size int) input) {
		all = append(all, series{name: "load " + name, scale: over, at: func(n int) job { return library(file(n), loading) }})
	}
	for _, set := range []struct {
		name string
		file func(stack) input
	}{
		{"a folder", stack.folder}, {"zip", stack.zip}, {"tar.gz", stack.tarball},
		{"IDX", stack.idx}, {"gzipped IDX", stack.gzippedIDX}, {"MIS", stack.mis},
		{"a CSV of paths", stack.pathCSV}, {"a CSV of pixels", stack.pixelCSV},
		{"JSON Lines", func(s stack) input { return s.samples("jsonl") }},
	} {
		file := func(n int) input { return set.file(digits(n)) }
		load(set.name, someImages, file)
		all = append(all, series{name: "`classify` " + set.name, scale: manyImages, at: func(n int) job { return serial("classify", file(n)) }})
	}
	// These formats hold no places, which the built-in model needs.
	for _, format := range []string{"abbadingo", "lines"} {
		load(format, someImages, func(n int) input { return digits(n).samples(format) })
	}
	for _, format := range []struct{ name, suffix, options string }{
		{"JPEG", ".jpg", ""}, {"GIF", ".gif", ""}, {"BMP", ".bmp", "-compress none"}, {"WebP", ".webp", ""}, {"Netpbm", ".pgm", ""},
		{"LZW TIFF", "-lzw.tif", "-compress lzw"}, {"Group 4 TIFF", "-fax.tif", asFax},
	} {
		load(format.name, pixels, func(n int) input { return oneGlyph.of(n).converted(format.suffix, format.options) })
	}
	load("PNG", pixels, func(n int) input { return oneGlyph.of(n).png() })
	return all
}

func pictureSeries() (all []series) {
	for _, s := range []scene{oneGlyph, noise} {
		inLibrary := func(name string, prepare func([]glyph) pass) {
			all = append(all, series{name: name + ", " + s.name, scale: pixels, at: func(n int) job { return library(s.of(n).glyphs, prepare) }})
		}
		inLibrary("threshold and trace", tracing)
		inLibrary("thin", thinning(thin.CarrascoForcada))
		for _, features := range []extract.Features{extract.Chain, extract.Quadtree, extract.Segments} {
			inLibrary("extract "+string(features), extracting(features))
		}
		all = append(all,
			series{name: "`prep --thin nwg`, " + s.name, scale: pixels, at: func(n int) job { return serial("prep ? -o ? --thin nwg", s.of(n).png(), output) }})
	}
	return append(all,
		series{name: "`classify` PNG", scale: pixels, at: func(n int) job { return serial("classify", oneGlyph.of(n).png()) }},
		series{name: "`classify`, noise", scale: pixels, at: func(n int) job { return serial("classify", noise.of(n).png()) }},
		series{name: "`explain`, glyph", scale: pixels, at: func(n int) job { return command("explain ? -o", oneGlyph.of(n).png(), output) }})
}

func jobSeries() []series {
	onDigits := func(words string, over scale) series {
		return series{name: "`" + strings.Replace(words, "?", "OUT", 1) + "`", scale: over, at: func(n int) job {
			if strings.Contains(words, "?") {
				return serial(words, output, digits(n).idx())
			}
			return serial(words, digits(n).idx())
		}}
	}
	ttss := func(n int) input { return train("--learner ttss", digits(n).idx()).model }
	return []series{
		{name: "`extract`", scale: scale{"images", []int{1, 50_000, 500_000}}, maxPeak: 100e6, at: func(n int) job { return serial("extract", digits(n).idx()) }},
		onDigits("extract --features quadtree", manyImages),
		onDigits("extract --features segments", manyImages),
		onDigits("extract --distort 10", someImages),
		onDigits("prep --crop --deskew --size 64 -o ?", someImages),
		onDigits("classify --top 3 --format jsonl", manyImages),
		onDigits("eval", manyImages),
		onDigits("eval --report ?", manyImages),
		onDigits("sweep --learner ttss -k 2,3 -r 1,2", fewImages),
		{name: "`train --from`", scale: someImages, at: func(n int) job { return serial("train --from ? ? -o", ttss(n), digits(n).idx(), output) }},
		{name: "`inspect`", scale: someImages, at: func(n int) job { return command("inspect", ttss(n)) }},
		{name: "`export`", scale: someImages, at: func(n int) job { return command("export --class 8", ttss(n)) }},
		{name: "`classify --workers 16`", scale: scale{"photos", []int{4, 40}}, maxPeak: 1e9, at: func(n int) job { return command("classify --workers 16", links("photos", n, photo)) }},
	}
}

func learnerSeries() (all []series) {
	// add times learning from data of each size, and classifying with each model.
	add := func(flags string, over scale, data, test func(size int) input) map[int]training {
		trainings := map[int]training{}
		for _, n := range over.sizes {
			trainings[n] = train(flags+" --workers 1", data(n))
		}
		all = append(all,
			series{name: "`train " + flags + "`", scale: over, at: func(n int) job { return trainings[n].job }},
			series{name: "`classify`, model of " + flags, scale: over, at: func(n int) job { return serial("classify -m", trainings[n].model, test(n)) }})
		return trainings
	}
	const tests = 100 // the same glyphs, however large the model
	sameTests := func(int) input { return handwriting(tests, 2).idx() }
	for _, flags := range learners {
		if strings.Contains(flags, "weighted --features") {
			continue // as slow as all the rest together, and in the mnist table
		}
		trainings := add(flags, fewImages, func(n int) input { return digits(n).idx() }, sameTests)
		all = append(all, series{name: "classify one by one, model of " + flags, scale: fewImages, at: func(n int) job {
			return library(derive(trainings[n].model, glyphgram.Load), func(m *glyphgram.Model) pass { return labelling(m, drawSymbols(tests, 2)) })
		}})
		over := classes
		if flags == learners[0] {
			over.sizes = []int{5, 50} // 500 take a large share of a whole run
		}
		add(flags, over, func(n int) input { return handwriting(4*n, n).folder() }, sameTests)
		if !strings.Contains(flags, "--features") {
			add(flags, symbols, walks, walks)
		}
	}
	return all
}

func (s series) cells() ([]string, error) {
	var sizes, times, memories []string
	var before, last result
	for i, size := range s.scale.sizes {
		r, err := s.at(size)()
		if err != nil {
			return nil, fmt.Errorf("at %s %s: %w", grouped(size), s.scale.unit, err)
		}
		limit := 0.0
		if i == len(s.scale.sizes)-1 {
			limit = s.maxPeak
		}
		sizes, times, memories = append(sizes, grouped(size)), append(times, formatSeconds(r.cpu)), append(memories, formatLimited(r.memory, limit))
		before, last = last, r
	}
	memory := strings.Join(memories, " / ")
	if last.allocated {
		memory += " allocated"
	}
	return []string{
		strings.Join(sizes, " / ") + " " + s.scale.unit, strings.Join(times, " / "), memory,
		fmt.Sprintf("%.1f×, %.1f×", last.cpu/before.cpu, max(last.memory, 1)/max(before.memory, 1)),
	}, nil
}
