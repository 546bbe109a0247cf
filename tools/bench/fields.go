package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// The sizes of the real sets.
const (
	chequeCount   = 400
	nistPageCount = 4
	nistBoxCount  = 30
)

func readingRaces() []race {
	const rounds = 10 // of NIST's pages, so that the start of the process, and the blank, weigh as in a small stack
	wholeOnCheques, loadedOnCheques := readByPPOCR(cheques)
	_, loadedOnBoxes := readByPPOCR(nistBoxes)
	form := "read --form ? --fields ?" + strings.Repeat(" ?", rounds)
	inputs := []input{realData("forms/blank.pct"), realData("forms/fields.csv")}
	for range rounds {
		inputs = append(inputs, realData("forms/pages"))
	}
	return []race{
		{
			name: "`read`, a folder of 400 cheques, one worker", target: 30, portableTarget: 8,
			ours: serial("read", cheques).per(chequeCount), peer: wholeOnCheques,
		},
		{name: "decode and read a cheque", ours: library(cheques, readingDigits).per(chequeCount), peer: loadedOnCheques},
		{
			name: "`read --form`, a 300 dpi page, one worker", target: 10,
			ours: serial(form, inputs...).per(rounds * nistPageCount),
			peer: derive(loadedOnBoxes, func(field result) (result, error) {
				return result{by: field.by, cpu: nistBoxCount * field.cpu, work: fmt.Sprint(nistBoxCount, " fields already cut")}, nil
			}),
		},
	}
}

var errNoData = errors.New("GLYPHGRAM_TESTDATA names no folder of data sets")

// realData returns a file of the data sets that docs/results.md lists.
func realData(name string) input {
	return func() (string, error) {
		folder := os.Getenv("GLYPHGRAM_TESTDATA")
		if folder == "" {
			return "", errNoData
		}
		return filepath.Abs(filepath.Join(folder, name))
	}
}

var cheques = cached("cheques", from(realData("fields/cheques-test.zip"), func(zipped, folder string) error {
	archive, err := zip.OpenReader(zipped)
	if err != nil {
		return err
	}
	defer archive.Close()
	return os.CopyFS(folder, archive)
}))

var notDigit = regexp.MustCompile(`\D`)

// readingDigits reads a folder of fields. Only digits are compared, since the labels have no marks.
func readingDigits(folder string) pass {
	warm(folder)
	return func() (string, error) {
		right, all := 0.0, 0.0
		for t, err := range glyphgram.Digits().ReadAll(context.Background(), source.Read(source.Options{}, folder), 1) {
			if err != nil {
				return "", err
			}
			if all++; notDigit.ReplaceAllString(t.Text, "") == t.Item.Text() {
				right++
			}
		}
		return formatAccuracy(right / all), nil
	}
}

// nistBoxes is a folder with the fields of NIST's pages, for the peer. Its time depends only on
// their sizes, so they are cut where the blank has them, and their labels are empty.
var nistBoxes = cached("nist-boxes", from(realData("forms"), func(forms, folder string) error {
	fields, err := glyphgram.LoadFields(filepath.Join(forms, "fields.csv"))
	if err = errors.Join(err, os.Mkdir(folder, 0o777)); err != nil {
		return err
	}
	labels := []byte("path,label\n")
	for item, err := range source.Read(source.Options{}, filepath.Join(forms, "pages")) {
		if err == nil {
			err = item.WithImage(func(page image.Image) (err error) {
				for _, field := range fields {
					name := filepath.Base(item.Name) + "-" + field.Name + ".png"
					labels = fmt.Appendf(labels, "%s,\n", name)
					err = errors.Join(err, writeFile(filepath.Join(folder, name), func(w io.Writer) error { return png.Encode(w, imaging.Crop(page, field.Box)) }))
				}
				return err
			})
		}
		if err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "labels.csv"), labels, 0o666)
}))
