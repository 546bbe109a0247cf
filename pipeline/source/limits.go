package source

import (
	"fmt"

	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

// Input beyond these limits is refused before memory is set aside for it.
const (
	// MaxImageBytes bounds an image file, which is read whole. It admits an
	// uncompressed scan of 100 megapixels in colour.
	MaxImageBytes = 512 << 20
	// MaxLineBytes bounds a line of text. It admits a CSV row of a million pixels.
	MaxLineBytes = textfile.MaxLineBytes
	// MaxNesting bounds archives and gzip layers within each other, so that an
	// archive that holds itself comes to an end. A .tar.gz counts as two.
	MaxNesting = 5
	// MaxExpansion bounds what an input unpacks to: this many times its own size,
	// beyond a first MaxImageBytes. MNIST as CSV expands 8 times, and a
	// decompression bomb 1,000 times.
	MaxExpansion = 200
	// maxLabelTableBytes bounds a table whose labels are held in memory. It admits a million rows.
	maxLabelTableBytes = 32 << 20
)

var (
	errImageBytes = fmt.Errorf("the file is larger than the limit of %d MB for an image", MaxImageBytes>>20)
	errNesting    = fmt.Errorf("archives are nested deeper than the limit of %d", MaxNesting)
	errExpansion  = fmt.Errorf("it unpacks to more than the limit of %d MB plus %d times the input's size", MaxImageBytes>>20, MaxExpansion)
)

// An allowance is the number of bytes that an input may still unpack to.
type allowance int64

// spend takes n bytes from the allowance, if it has them.
func (a *allowance) spend(n int64) error {
	if n > int64(*a) {
		return errExpansion
	}
	*a -= allowance(n)
	return nil
}

// earn accounts for n bytes of the input itself.
func (a *allowance) earn(n int64) { *a += allowance(n * MaxExpansion) }
