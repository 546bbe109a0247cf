package source

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/semaphore"

	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
)

// Input beyond these limits is refused before memory is set aside for it.
const (
	// MaxImageBytes bounds an image file, which is read whole.
	MaxImageBytes = imagefile.MaxBytes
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
	errNesting   = fmt.Errorf("archives are nested deeper than the limit of %d", MaxNesting)
	errExpansion = fmt.Errorf("it unpacks to more than the limit of %d MB plus %d times the input's size", MaxImageBytes>>20, MaxExpansion)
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

// A meter charges an allowance for each byte that is read. The input's own bytes have a negative price.
type meter struct {
	io.Reader
	allowance *allowance
	price     int64
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if err := m.allowance.spend(m.price * int64(n)); err != nil {
		return 0, err
	}
	return n, err
}

// A budget bounds the bytes that all the goroutines of a process hold at once.
type budget struct {
	size int64
	*semaphore.Weighted
}

func newBudget(size int64) budget { return budget{size, semaphore.NewWeighted(size)} }

// A goroutine that needs both budgets takes files first, so none waits in a
// circle. Decoded pixels cost several times their size by the time that the ink
// is found and the garbage is collected: 16 workers on phone photos reach 500 MB.
var (
	fileBudget  = newBudget(64 << 20)
	pixelBudget = newBudget(128 << 20)
)

// within calls work once there is room for n bytes. Work that is larger than the
// whole budget runs alone, and small work does not wait.
func (b budget) within(n int64, work func() error) error {
	if n = min(n, b.size); n > 4*smallBytes {
		_ = b.Acquire(context.Background(), n) // Only a context's end fails it.
		defer b.Release(n)
	}
	return work()
}
