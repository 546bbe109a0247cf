package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"golang.org/x/image/tiff"

	"github.com/glyphgram/glyphgram/internal/raster"
)

// plainDecoder picks the way to read a page that is neither a fax nor a JPEG,
// or names what x/image/tiff would refuse or misread in it.
func (d directory) plainDecoder() (func() (image.Image, error), error) {
	samples, depth, colours := d.samples(), d.depth(), d.colours()
	wholeBytes := depth == 8 || depth == 16
	switch {
	case colours > tiffPalette:
		return nil, unsupportedTIFF("colours", colours, otherColours)
	case d.number(tagSampleFormat, 1) != 1:
		return nil, unsupportedError("TIFF with signed or floating-point samples")
	case samples != max(d.field(tagBitsPerSample).len(), 1):
		return nil, errors.New("its tags disagree on the number of samples in a pixel")
	case samples == 1 && colours != tiffRGB && (depth == 1 || depth == 2 || depth == 4):
		return d.decodePacked, nil
	case samples == 2 && colours == blackIsZero && wholeBytes:
		return d.decodeGreyAlpha, nil
	case colours == tiffPalette && (samples > 1 || depth != 8), samples > 4, !wholeBytes:
		return nil, unsupportedError(fmt.Sprintf("TIFF with pixels of %d×%d bits", samples, depth))
	}
	return d.decodePlain, nil
}

// decodePlain has x/image/tiff decode the page.
func (d directory) decodePlain() (image.Image, error) {
	blocks, err := d.blocks()
	if err != nil {
		return nil, err
	}
	view := pageView{Reader: bytes.NewReader(d.file), directory: append(make([]byte, 2), d.with(nil).entries...)}
	d.order.PutUint16(view.directory, uint16(len(view.directory)/entrySize))
	copy(view.header[:], d.file)
	d.order.PutUint32(view.header[4:], uint32(len(d.file)))
	if d.lowBitFirst() {
		sortBlocks(blocks)
		view.reversed = blocks
	}
	return tiff.Decode(view)
}

// A pageView shows a file as x/image/tiff needs it, which reads only the first
// page and takes the high bit of a byte to come first. The header points to the
// page's directory, which follows the file's own bytes.
type pageView struct {
	*bytes.Reader
	header    [tiffHeaderSize]byte
	directory []byte
	reversed  []block // sorted
}

func (v pageView) ReadAt(p []byte, at int64) (int, error) {
	if at >= v.Size() {
		return bytes.NewReader(v.directory).ReadAt(p, at-v.Size())
	}
	n, err := v.Reader.ReadAt(p, at)
	if at == 0 {
		copy(p[:n], v.header[:])
	} else if inBlock(v.reversed, at) {
		raster.ReverseBits(p[:n])
	}
	return n, err
}
