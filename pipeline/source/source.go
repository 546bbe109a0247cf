package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

// Options adjust [Read]. The zero value reads everything.
type Options struct {
	// PerClass, if positive, keeps the first so many items of each class, and of
	// those without one. A damaged image counts. A distorted copy goes with its
	// original and does not count.
	PerClass int
	// Shard keeps a part of what PerClass leaves.
	Shard Shard
	// LabelPattern labels image files in place of their folders. It is tried on the
	// file's name, then its Path, then its Name. The label is the first group, or the
	// whole match if there is no group. A file that does not match has no label.
	LabelPattern *regexp.Regexp
	// LabelDepth, if set, is how far below each input its class folders lie: 0 for
	// the input itself, 1 for the folders in it.
	LabelDepth *int
	// LabelColumn is the column of a CSV that holds the labels: its heading, its
	// number from 1, "first", "last" or "none".
	LabelColumn string
	// LabelFile holds the labels of an IDX or MIS file or, as a CSV of paths, those
	// of the images in a folder or an archive. By default it is found beside them.
	LabelFile string
	// HeaderRows, if set, counts the lines of titles, headings and units that start
	// a text file, without blank ones.
	HeaderRows *int
	// ImageSize is the width and height of the image in a row of pixels. By default it is square.
	ImageSize image.Point
	// Notation says how the strings of text files are written. By default each file shows it.
	Notation sample.Notation
	// Exclude lists files and folders to pass over within folders, such as the
	// caller's own output. They need not exist yet.
	Exclude []string
	// Vet, if set, is shown each file on disk that is read, label files and other
	// shards' files too, from one goroutine at a time. An error ends the reading with a [Refusal].
	Vet func(path string) error
	// Workers is the number of goroutines that open files and parse samples; 0 means one for each processor.
	Workers int
	// Context, if set, ends a wait for standard input or a named pipe.
	Context context.Context
	// Stdin is read for the input "-". The default is [os.Stdin].
	Stdin io.Reader
	// Skipped, if set, is told of each file or folder that is passed over on purpose.
	Skipped func(name string)
	// Notice, if set, is told how an input was read where a user may have meant otherwise.
	Notice func(message string)
}

// A Refusal is an error that no job should go on after: an input has two
// readings, or [Options.Vet] objects to a file.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// A Shard is one of Count parts of an input, with Index counting from 0. Items
// are dealt out in turn, the same way on every machine. The zero value is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads the form "I/N".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return Shard{}, fmt.Errorf("shard %q: want I/N with I from 0 to N-1, such as 0/4", text)
	}
	return Shard{index, count}, nil
}

// Read yields the items of each input in turn. The order depends on the inputs alone.
//
// A failure is yielded with an item that has only a Name, and reading goes on.
// The error's text starts with that name. An image is not decoded until
// [Item.WithImage], which reports what is wrong with it.
func Read(opts Options, inputs ...string) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		r := reader{Options: opts, send: deliver(yield), taken: map[string]int{}}
		r.Shard, r.Stdin, r.Context = cmp.Or(r.Shard, Shard{0, 1}), cmp.Or(r.Stdin, io.Reader(os.Stdin)), cmp.Or(r.Context, context.Background())
		if r.Shard.Index < 0 || r.Shard.Index >= r.Shard.Count {
			yield(Item{}, fmt.Errorf("there is no shard %d/%d", r.Shard.Index, r.Shard.Count))
			return
		}
		if min(*cmp.Or(r.LabelDepth, new(0)), *cmp.Or(r.HeaderRows, new(0)), r.ImageSize.X, r.ImageSize.Y) < 0 {
			yield(Item{}, &Refusal{errors.New("a label depth, a count of header rows or an image size is negative")})
			return
		}
		for _, in := range r.arrange(inputs) {
			if r.stopped {
				return
			}
			r.readInput(in)
		}
		r.checkLabelOptions()
	}
}

// checkLabelOptions reports the ways of labelling that were asked for and that no input had a use for.
func (r *reader) checkLabelOptions() {
	if r.LabelFile != "" && !r.usedLabelFile {
		r.fail(r.LabelFile, errors.New("not used: a label file is for an IDX or MIS file, or a folder or archive of images"))
	}
	if r.LabelColumn != "" && !r.usedLabelColumn {
		r.fail("label column "+r.LabelColumn, errors.New("not used: no input is a CSV or text file"))
	}
}

// An event is what the caller of [Read] is to hear of. Notices travel with the
// items, so that it hears of all in order and on its own goroutine.
type event struct {
	Item
	box      image.Rectangle // the part of the picture that is meant, or empty for all
	hasPages bool
	err      error  // in place of an item
	tell     func() // in place of an item
}

// deliver returns a function that hands an event to the caller, and reports whether it wants more.
func deliver(yield func(Item, error) bool) func(event) bool {
	var cut func(image.Rectangle) picture // of the last picture, since its boxes come in a row
	var lastName string
	return func(e event) bool {
		switch {
		case e.err != nil:
			return yield(Item{Name: e.Name}, e.err)
		case e.tell != nil:
			e.tell()
			return true
		case !e.box.Empty():
			if e.Name != lastName {
				cut, lastName = cutter(e.picture), e.Name
			}
			e.picture = cut(e.box)
			e.addSuffix(fmt.Sprintf("@%d,%d", e.box.Min.X, e.box.Min.Y))
		}
		return yield(e.Item, nil)
	}
}

// A reader is one run of [Read].
type reader struct {
	Options
	send      func(event) bool
	stopped   bool           // the consumer wants no more
	taken     map[string]int // items of each class so far, for PerClass
	turn      int            // the shard that gets the next item
	found     bool           // the current input has given an item or an error, in any shard
	doubt     error          // the first ambiguity in the labels, which all later items carry
	allowance allowance
	spool     *os.File // the latest temporary file
	spooled   int64    // its size

	usedLabelFile, usedLabelColumn bool
}

// take reports whether the next item, which has the given label, is wanted.
// Every shard must call it for the same items.
func (r *reader) take(label string) bool {
	r.found = true
	if r.isFull(label) {
		return false
	} else if r.PerClass > 0 {
		r.taken[label]++
	}
	mine := r.turn == r.Shard.Index
	r.turn = (r.turn + 1) % r.Shard.Count
	return mine
}

func (r *reader) isFull(label string) bool { return r.PerClass > 0 && r.taken[label] >= r.PerClass }

func (r *reader) emit(e event) {
	e.doubt = cmp.Or(e.doubt, r.doubt)
	r.stopped = r.stopped || !r.send(e)
}

// doubtLabels notes that an input's labels have two readings, which the error shows.
func (r *reader) doubtLabels(name string, readings error) {
	if r.doubt == nil {
		r.doubt = &Refusal{fmt.Errorf("%s: %w", name, readings)}
	}
	if r.PerClass > 0 {
		r.refuse(name, r.doubt)
	}
}

func (r *reader) refuse(name string, err error) {
	r.emit(event{Item: Item{Name: name}, err: err})
	r.stopped = true
}

// vet reports whether to go on and read a file. The caller is asked about those on disk.
func (r *reader) vet(c content) bool {
	if path, onDisk := c.(diskFile); onDisk && r.Vet != nil {
		if err := r.Vet(string(path)); err != nil {
			r.refuse(string(path), &Refusal{fmt.Errorf("%s: %w", path, err)})
		}
	}
	return !r.stopped
}

// fail reports a failure, if there is one, that every shard meets. The first
// shard speaks for all, unless the fault is this machine's, as a missing file is.
func (r *reader) fail(name string, err error) {
	if err == nil {
		return
	}
	r.found = true
	if _, local := errors.AsType[*fs.PathError](err); local || r.Shard.Index == 0 {
		r.emit(event{Item: Item{Name: name}, err: fmt.Errorf("%s: %w", name, cause(err))})
	}
}

func (r *reader) skip(name string) {
	if r.Skipped != nil && r.Shard.Index == 0 {
		r.emit(event{tell: func() { r.Skipped(name) }})
	}
}

func (r *reader) notice(name, message string) {
	if r.Notice != nil {
		r.emit(event{tell: func() { r.Notice(name + ": " + message) }})
	}
}

var errTruncated = errors.New("the file is truncated")

// cause puts an error in a user's words, without the name of the file.
func cause(err error) error {
	//nolint:errorlint // A wrapped error is about another file, and is put in words already.
	if failure, ok := err.(*fs.PathError); ok && failure.Op != "write" { // Only temporary files are written.
		return failure.Err
	} else if err == io.ErrUnexpectedEOF || err == io.EOF {
		return errTruncated
	}
	return err
}
