package source

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"sync"
	"weak"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

// A picture is an image that may be yet to decode.
type picture interface {
	with(use func(image.Image) error) error
	checksum() (uint32, error)
}

// A held picture is in memory, and nothing can go wrong with it.
type held func() image.Image

func (h held) with(use func(image.Image) error) error { return use(h()) }

func (h held) checksum() (uint32, error) {
	img := imaging.Clone(h())
	return crc32.ChecksumIEEE(img.Pix) + uint32(img.Rect.Dx()), nil
}

// An imageFile is a file with one picture.
type imageFile struct{ content }

func (f imageFile) checksum() (uint32, error) {
	sum := crc32.NewIEEE()
	err := f.read(func(stream io.Reader) error {
		_, err := io.Copy(sum, stream)
		return err
	})
	return sum.Sum32(), cause(err)
}

// withBytes reads the file whole.
func (f imageFile) withBytes(use func(data []byte) error) error {
	if data, ok := f.content.(inMemory); ok {
		return use(data)
	}
	size := f.Size()
	if size > MaxImageBytes {
		return imagefile.ErrTooManyBytes
	}
	return fileBudget.within(size, func() error {
		data := bytes.NewBuffer(make([]byte, 0, size+1+bytes.MinRead))
		err := f.read(func(stream io.Reader) error {
			// The spare byte makes a zip entry reach its end, where its checksum is tested.
			_, err := data.ReadFrom(io.LimitReader(stream, size+1))
			return err
		})
		if err != nil {
			return cause(err)
		}
		return use(data.Bytes())
	})
}

func (f imageFile) with(use func(image.Image) error) error {
	return f.withBytes(func(data []byte) error {
		pages, err := imagefile.Pages(data)
		if err != nil {
			return err
		}
		return decodePage(pages, 0, 1, use)
	})
}

// decodePage decodes one of a file's pages, of which there were count when it was first opened.
func decodePage(pages []imagefile.Page, index, count int, use func(image.Image) error) error {
	if len(pages) != count {
		return errors.New("the file has changed while it was being read")
	}
	// Finding the ink costs as much in a grey photo as in a colour one of three times its bytes.
	memory := pages[index].Memory()
	return pixelBudget.within(max(memory, min(3*memory, pixelBudget.size/4)), func() error {
		img, err := pages[index].Decode()
		if err != nil {
			return err
		}
		return use(img)
	})
}

// shared returns a function that gives all its callers one result of load, until
// the collector takes that and it is loaded again.
func shared[T any](load func() (*T, error)) func() (*T, error) {
	var mutex sync.Mutex
	var last weak.Pointer[T]
	return func() (result *T, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		if result = last.Value(); result == nil {
			if result, err = load(); err == nil {
				last = weak.Make(result)
			}
		}
		return result, err
	}
}

// A part is a page of a file, or a box of a picture.
type part struct {
	wholeSum func() (uint32, error)
	place    string
	decode   func(use func(image.Image) error) error
}

func (p part) with(use func(image.Image) error) error { return p.decode(use) }

func (p part) checksum() (uint32, error) {
	sum, err := p.wholeSum()
	return crc32.Update(sum, crc32.IEEETable, []byte(p.place)), err
}

// cutter returns a function that gives boxes of a picture. They share a decoded copy of it.
func cutter(p picture) func(box image.Rectangle) picture {
	sum, load := sync.OnceValues(p.checksum), shared(func() (whole *image.NRGBA, err error) {
		err = p.with(func(img image.Image) error {
			whole = imaging.Clone(img)
			return nil
		})
		return whole, err
	})
	return func(box image.Rectangle) picture {
		return part{sum, box.String(), func(use func(image.Image) error) error {
			switch whole, err := load(); {
			case err != nil:
				return err
			case box.Size() == whole.Rect.Size(): // The box says where the picture was cut from.
				return use(whole)
			case !box.Overlaps(whole.Rect):
				return fmt.Errorf("the box %v lies outside the image, which is %d×%d", box, whole.Rect.Dx(), whole.Rect.Dy())
			default:
				return use(imaging.Crop(whole, box))
			}
		}}
	}
}

// A greyImage is a byte for each pixel, as an entry of an IDX file has them.
type greyImage struct {
	imageFile
	size       image.Point // as stored
	transposed bool
}

func (g greyImage) with(use func(image.Image) error) error {
	return g.withBytes(func(levels []byte) error { return use(greyOf(levels, g.size, g.transposed)) })
}

// A pixelRow is a line of a table, which is parsed by the goroutine that wants its image.
type pixelRow struct {
	text       string
	table      *textfile.PixelTable
	transposed bool
}

func (p pixelRow) checksum() (uint32, error) { return crc32.ChecksumIEEE([]byte(p.text)), nil }

func (p pixelRow) with(use func(image.Image) error) error {
	levels, err := p.table.Levels(p.text)
	if err != nil {
		return err
	}
	return use(greyOf(levels, p.table.Size, p.transposed))
}

func greyOf(levels []byte, size image.Point, transposed bool) *image.Gray {
	if !transposed {
		return &image.Gray{Pix: levels, Stride: size.X, Rect: image.Rectangle{Max: size}}
	}
	img := image.NewGray(image.Rect(0, 0, size.Y, size.X))
	for x := range size.Y {
		for y, level := range levels[x*size.X:][:size.X] {
			img.Pix[y*img.Stride+x] = level
		}
	}
	return img
}
