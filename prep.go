package glyphgram

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/internal/outfolder"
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

	return fillFolder(ctx, items, options.Job, func() func(source.Item) (update, error) {
		p := &preparer{finder: ink.Finder{Polarity: options.Ink}, options: options.Shape}
		return func(item source.Item) (update, error) {
			changed, err := p.update(folder, item, settingsSum)
			return update{changed: changed}, err
		}
	})
}

// A preparer is one worker's memory for [Prep].
type preparer struct {
	finder  ink.Finder
	options shape.Options
	shaper  shape.Shaper
	encoder pngEncoder
}

func (p *preparer) update(folder *outfolder.Folder, item source.Item, settingsSum uint32) (changed bool, err error) {
	stamp, err := stampOf(item, settingsSum)
	if err != nil {
		return false, err
	}
	return folder.Update(outfolder.Name(item.Path), stamp, func() (file []byte, err error) {
		err = item.WithImage(func(img image.Image) (err error) {
			file, err = p.encode(img)
			return err
		})
		return file, err
	})
}

func (p *preparer) encode(img image.Image) ([]byte, error) {
	page, err := p.finder.Page(img)
	if errors.Is(err, ink.ErrNoInk) {
		page, err = bitmap.New(img.Bounds().Dx(), img.Bounds().Dy()), nil
	}
	if err == nil {
		page, err = p.shaper.Apply(page, p.options)
	}
	if err != nil {
		return nil, err
	}
	return p.encoder.encode(page)
}
