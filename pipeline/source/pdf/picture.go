package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/disintegration/imaging"
	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/internal/raster"
)

// A picture is an image that is yet to decode. pdfcpu undoes the general filters.
// JPEG and fax data go to the decoders that other files use.
type picture struct {
	raster.Layout
	data       stream
	coding     string // the filter that is left for last, if any
	fax        raster.Fax
	faxColumns int
	alpha      *picture
}

var otherCodings = map[string]string{filter.JBIG2: "JBIG2", filter.JPX: "JPEG 2000"}

func (d *document) picture(s types.StreamDict) (*picture, error) {
	p, err := d.opaquePicture(s)
	if err != nil {
		return nil, err
	}
	if mask, ok := d.resolve(s.Dict["SMask"]).(types.StreamDict); ok {
		if p.alpha, err = d.opaquePicture(mask); err != nil {
			return nil, err
		}
	}
	if _, stencil := d.resolve(s.Dict["Mask"]).(types.StreamDict); stencil || p.alpha != nil && p.alpha.size() != p.size() {
		return nil, notAScan("it is made of layers")
	}
	return p, nil
}

func (d *document) opaquePicture(s types.StreamDict) (*picture, error) {
	p := &picture{data: d.stream(s)}
	var options types.Dict
	for i, f := range s.FilterPipeline {
		if name, ok := otherCodings[f.Name]; ok {
			return nil, fmt.Errorf("%s is not supported: render the page first, as with pdftoppm -r 300 -png", name)
		}
		if f.Name == filter.DCT || f.Name == filter.CCITTFax {
			p.data.filters, p.coding, options = s.FilterPipeline[:i], f.Name, f.DecodeParms
			break
		}
	}
	p.Width, p.Height = d.integer(s.Dict["Width"], 0), d.integer(s.Dict["Height"], 0)
	if err := raster.CheckSize(p.Width, p.Height); err != nil {
		return nil, err
	}
	// A mask paints where its samples are 0, so it looks like black and white.
	p.Depth, p.Colours = 1, raster.Grey
	if !d.isTrue(s.Dict["ImageMask"]) {
		p.Depth = d.integer(s.Dict["BitsPerComponent"], 8)
		if err := d.readColours(&p.Layout, s.Dict["ColorSpace"]); err != nil {
			return nil, err
		}
	}
	if scale := d.numbers(s.Dict["Decode"]); len(scale) >= 2 && scale[0] > scale[1] {
		p.Inverted = !p.Inverted
	}
	if p.coding == filter.CCITTFax {
		d.readFaxOptions(p, options)
	}
	if !p.Supported() || p.coding == filter.DCT && p.Palette != nil || p.coding == filter.CCITTFax && (p.faxColumns < p.Width || p.faxColumns > raster.MaxSide) {
		return nil, fmt.Errorf("its image's pixels of %d×%d bits are not supported in this coding", p.Colours, p.Depth)
	}
	return p, nil
}

func (d *document) readFaxOptions(p *picture, options types.Dict) {
	const defaultColumns = 1728
	p.faxColumns, p.fax.Aligned = d.integer(options["Columns"], defaultColumns), d.isTrue(options["EncodedByteAlign"])
	if k := d.integer(options["K"], 0); k == 0 {
		p.fax.Coding = raster.Group3
	} else if k > 0 {
		p.fax.Coding = raster.Group3Mixed
	}
	// From here on, Inverted says that the runs which the coding calls black are the lighter.
	lightFirst := len(p.Palette) > 1 && lightness(p.Palette[0]) > lightness(p.Palette[1])
	p.Inverted = p.Inverted != d.isTrue(options["BlackIs1"]) != lightFirst
}

func lightness(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

var deviceColours = map[string]int{
	"DeviceGray": raster.Grey, "CalGray": raster.Grey, "DeviceRGB": raster.RGB, "CalRGB": raster.RGB, "DeviceCMYK": raster.CMYK,
}

func (d *document) readColours(l *raster.Layout, space types.Object) error {
	// A colour space is a name, or an array that starts with one.
	parts := append(slices.Clone(d.array(space)), nil, nil, nil, nil)
	kind := d.name(space) + d.name(parts[0])
	switch l.Colours = deviceColours[kind]; kind {
	case "ICCBased":
		profile, _ := d.resolve(parts[1]).(types.StreamDict)
		l.Colours = d.integer(profile.Dict["N"], 0)
	case "Separation": // how much there is of one ink
		l.Colours, l.Inverted = raster.Grey, true
	case "Indexed":
		if l.Palette == nil && 1 <= l.Depth && l.Depth <= 8 {
			return d.readPalette(l, parts[1], parts[3])
		}
	}
	if l.Colours != raster.Grey && l.Colours != raster.RGB && l.Colours != raster.CMYK {
		return fmt.Errorf("its image's colour space %q is not supported", kind)
	}
	return nil
}

// readPalette reads the table of colours as a picture of one row.
func (d *document) readPalette(l *raster.Layout, base, table types.Object) (err error) {
	row := raster.Layout{Width: 1 << l.Depth, Height: 1, Depth: 8, Palette: color.Palette{}} // so that base has none
	if err := d.readColours(&row, base); err != nil {
		return err
	}
	var levels []byte
	switch table := d.resolve(table).(type) {
	case types.StreamDict:
		const maxTableBytes = 1 << 16
		levels, err = d.stream(table).bytes(maxTableBytes)
	case types.HexLiteral:
		levels, err = table.Bytes()
	case types.StringLiteral:
		levels, err = types.Unescape(string(table))
	}
	if err != nil || len(levels) == 0 {
		return errors.New("its image's palette is damaged")
	}
	row.Palette = nil
	colours := row.Image(append(levels, make([]byte, row.RowBytes())...)[:row.RowBytes()])
	for x := range row.Width {
		l.Palette = append(l.Palette, colours.At(x, 0))
	}
	l.Colours = raster.Grey
	return nil
}

func (p *picture) size() image.Point { return image.Pt(p.Width, p.Height) }

func (p *picture) bytesPerPixel() int {
	if p.alpha != nil {
		return p.BytesPerPixel() + p.alpha.BytesPerPixel() + 4
	}
	return p.BytesPerPixel()
}

func (p *picture) decode() (image.Image, error) {
	colours, err := p.decodeSamples()
	if err != nil || p.alpha == nil {
		return colours, err
	}
	mask, err := p.alpha.decodeSamples()
	if err != nil {
		return nil, err
	}
	veiled, alpha := imaging.Crop(colours, image.Rectangle{Max: p.size()}), imaging.Crop(mask, image.Rectangle{Max: p.size()})
	for i := 0; i < len(veiled.Pix); i += 4 {
		veiled.Pix[i+3] = alpha.Pix[i]
	}
	return veiled, nil
}

func (p *picture) decodeSamples() (image.Image, error) {
	// No coding takes more than this many times the room of the samples themselves.
	const maxGrowth, headers = 8, 1 << 20
	size := p.RowBytes() * p.Height
	data, err := p.data.bytes(min(maxGrowth*int64(size), 2*imagefile.MaxBytes) + headers)
	switch {
	case err != nil:
		return nil, err
	case p.coding == filter.DCT:
		photo, err := imagefile.DecodeJPEG(data, p.size())
		// image/jpeg inverts CMYK, as Adobe's programs store it. In PDF only Decode does.
		if cmyk, ok := photo.(*image.CMYK); ok && !p.Inverted {
			for i := range cmyk.Pix {
				cmyk.Pix[i] ^= 0xff
			}
		} else if err == nil && !ok && p.Inverted {
			photo = imaging.Invert(photo)
		}
		return photo, err
	case p.coding == filter.CCITTFax:
		page := bitmap.New(p.Width, p.Height)
		err := p.fax.NewDecoder(bytes.NewReader(data), p.faxColumns).Decode(page, page.Bounds())
		if p.Inverted {
			page.Invert()
		}
		return page, err
	case len(data) < size:
		return nil, io.ErrUnexpectedEOF
	}
	return p.Image(data[:size]), nil
}
