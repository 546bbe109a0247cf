package glyphgram

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"sync/atomic"
	"syscall"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/internal/outfolder"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// PrepOptions are the settings of [Prep].
type PrepOptions struct {
	Ink   ink.Polarity
	Shape shape.Options
	Job
}

// Prep writes the ink of each image into dir as a black-on-white PNG, under the
// item's path, with ".png" added unless it already is a plain PNG name. It counts
// the files written, and those that an earlier run had finished.
//
// Prep replaces only files that it made from the same image, and only if the image
// or the options have changed. Any other file in the way fails that item. A
// full disk ends the run.
func Prep(ctx context.Context, items Items, dir string, options PrepOptions) (written, current int, err error) {
	settings, err := extract.Settings{Ink: options.Ink}.Resolve()
	if err = errors.Join(err, options.Shape.Validate()); err != nil {
		return 0, 0, &SettingsError{Err: err}
	}
	folder, err := outfolder.Open(dir)
	if err != nil {
		return 0, 0, err
	}
	defer folder.Close()
	settingsSum := crc32.ChecksumIEEE(fmt.Append(nil, settings.Ink, options.Shape))

	// The workers count, since a run that is cut short drops results on their way.
	var wrote, kept atomic.Int64
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stream := pipeline.MapWith(ctx, items, options.Workers, func() func(source.Item) (struct{}, error) {
		p := &preparer{finder: ink.Finder{Polarity: options.Ink}, options: options.Shape}
		return func(item source.Item) (struct{}, error) {
			changed, err := p.update(folder, item, settingsSum)
			switch {
			case errors.Is(err, syscall.ENOSPC):
				stop(err) // every further item would fail alike
			case changed:
				wrote.Add(1)
			case err == nil:
				kept.Add(1)
			}
			return struct{}{}, itemError(item, err)
		}
	})
	job := Job{OnError: options.OnError, Tally: new(Tally)}
	err = Each(ctx, job, stream, func(struct{}) error { return nil })
	written, current = int(wrote.Load()), int(kept.Load())
	options.count(Tally{Done: written, Skipped: current, Failed: job.Tally.Failed})
	return written, current, cmp.Or(context.Cause(ctx), err)
}

// A preparer is one worker's memory for [Prep].
type preparer struct {
	finder  ink.Finder
	options shape.Options
	shaper  shape.Shaper
	buffer  *png.EncoderBuffer
	file    bytes.Buffer
}

func (p *preparer) update(folder *outfolder.Folder, item source.Item, settingsSum uint32) (changed bool, err error) {
	if item.Sample != nil {
		return false, errors.New("it is a sample, not an image")
	}
	content, err := item.Checksum()
	if err != nil {
		return false, err
	}
	stamp := outfolder.Stamp{Origin: crc32.ChecksumIEEE([]byte(item.Name)), Content: content, Settings: settingsSum}
	return folder.Update(outfolder.Name(item.Path), stamp, func() ([]byte, error) {
		err := item.WithImage(p.encode)
		return p.file.Bytes(), err
	})
}

func (p *preparer) encode(img image.Image) error {
	page, err := p.finder.Page(img)
	if errors.Is(err, ink.ErrNoInk) {
		page, err = bitmap.New(img.Bounds().Dx(), img.Bounds().Dy()), nil
	}
	if err == nil {
		page, err = p.shaper.Apply(page, p.options)
	}
	if err != nil {
		return err
	}
	p.file.Reset()
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: p}
	return encoder.Encode(&p.file, page)
}

// Get and Put make the preparer a [png.EncoderBufferPool] of one.
func (p *preparer) Get() *png.EncoderBuffer       { return p.buffer }
func (p *preparer) Put(buffer *png.EncoderBuffer) { p.buffer = buffer }
