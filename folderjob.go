package glyphgram

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"sync/atomic"
	"syscall"

	"github.com/glyphgram/glyphgram/internal/outfolder"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// An update is how one item's files were brought up to date.
type update struct {
	changed bool
	notice  string
}

// fillFolder runs a job that brings each item's files up to date. It counts the items for
// which something was written, and those that an earlier run had finished. A full disk ends it.
func fillFolder(ctx context.Context, items Items, job Job, newWorker func() func(source.Item) (update, error)) (written, current int, err error) {
	// The workers count, since a run that is cut short drops results on their way.
	var wrote, kept atomic.Int64
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stream := pipeline.MapWith(ctx, items, job.Workers, func() func(source.Item) (update, error) {
		work := newWorker()
		return func(item source.Item) (update, error) {
			u, err := work(item)
			switch {
			case errors.Is(err, syscall.ENOSPC):
				stop(err) // every further item would fail alike
			case err != nil:
			case u.changed:
				wrote.Add(1)
			default:
				kept.Add(1)
			}
			return u, itemError(item, err)
		}
	})
	failures := Job{OnError: job.OnError, Tally: new(Tally)}
	err = Each(ctx, failures, stream, func(u update) error {
		if u.notice != "" {
			job.noticef("%s", u.notice)
		}
		return nil
	})
	written, current = int(wrote.Load()), int(kept.Load())
	job.count(Tally{Done: written, Skipped: current, Failed: failures.Tally.Failed})
	return written, current, cmp.Or(context.Cause(ctx), err)
}

// stampOf returns the stamp of what is made from an image with some settings.
func stampOf(item source.Item, settingsSum uint32) (outfolder.Stamp, error) {
	if item.Sample != nil {
		return outfolder.Stamp{}, errNotImage
	}
	content, err := item.Checksum()
	return outfolder.Stamp{Origin: crc32.ChecksumIEEE([]byte(item.Name)), Content: content, Settings: settingsSum}, err
}

// A pngEncoder keeps its buffers from one picture to the next.
type pngEncoder struct {
	buffer *png.EncoderBuffer
	file   bytes.Buffer
}

// encode returns a file that is valid until the next call.
func (e *pngEncoder) encode(img image.Image) ([]byte, error) {
	e.file.Reset()
	err := (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}).Encode(&e.file, img)
	return e.file.Bytes(), err
}

// Get and Put make the encoder a [png.EncoderBufferPool] of one.
func (e *pngEncoder) Get() *png.EncoderBuffer       { return e.buffer }
func (e *pngEncoder) Put(buffer *png.EncoderBuffer) { e.buffer = buffer }
