// Package thin reduces ink to a skeleton, and reads a skeleton as a graph of
// strokes, junctions and loops.
//
// A [Thinner] peels the ink by one of four parallel rules. Passes alternate, each
// decides from a snapshot, outside the picture is paper, and thinning stops
// after two idle passes in a row. The skeleton has every component (8-connected)
// and every hole (4-connected) of the picture: where a rule as published would
// erase a whole component, as three of them do a 2×2 square, its first pixel
// stays. The default rule also goes on where the published ones leave a solid block
// between pinholes. In all else each rule is exact.
//
// A [Graph] follows a skeleton from its top row's leftmost pixel, and can prune
// the spurs that rough edges leave.
//
// Both types reuse their memory, so keep one for each goroutine.
package thin

import (
	"fmt"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/kernel"
)

// A Rule says which pixels a pass deletes. The zero Rule means [CarrascoForcada].
type Rule string

const (
	// CarrascoForcada is NWG made symmetric, from Carrasco and Forcada, "A note
	// on the Nagendraprasad-Wang-Gupta thinning algorithm".
	CarrascoForcada Rule = "carrasco-forcada"
	// NWG is the rule of Nagendraprasad, Wang and Gupta.
	NWG Rule = "nwg"
	// ZhangSuen is the rule of Zhang and Suen, as in OpenCV.
	ZhangSuen Rule = "zhang-suen"
	// GuoHall is the rule of Guo and Hall, as in OpenCV.
	GuoHall Rule = "guo-hall"
)

// Rules lists the rules, the default first.
func Rules() []Rule { return []Rule{CarrascoForcada, NWG, ZhangSuen, GuoHall} }

// Validate returns an error unless r is one of the rules.
func (r Rule) Validate() error {
	_, err := r.passes()
	return err
}

// A pass is one half of a rule.
type pass struct {
	deletes predicate
	vector  vectorKernel // nil where the processor has none
}

// A kernelSet has the assembly for the passes. The portable one is empty.
type kernelSet struct {
	rules  map[Rule][2]vectorKernel
	blocks [4]vectorKernel // in the order of [blockPasses]
}

var vectorKernels = kernel.New(kernelSet{})

func (r Rule) passes() ([2]pass, error) {
	var first, second predicate
	switch r {
	case CarrascoForcada, "":
		r, first, second = CarrascoForcada, nwg1, carrascoForcada2
	case NWG:
		first, second = nwg1, nwg2
	case ZhangSuen:
		first, second = zhangSuen1, zhangSuen2
	case GuoHall:
		first, second = guoHall1, guoHall2
	default:
		return [2]pass{}, fmt.Errorf("unknown thinning rule %q: want %s, %s, %s or %s",
			r, CarrascoForcada, NWG, ZhangSuen, GuoHall)
	}
	vectors := vectorKernels.Best.rules[r]
	return [2]pass{{first, vectors[0]}, {second, vectors[1]}}, nil
}

// A Thinner holds the working memory for thinning, three bits for each pixel of
// the ink's bounding box. The zero value is ready for use.
type Thinner struct {
	// KeepBlocks stops the default rule where the published one stops.
	KeepBlocks bool

	sheet sheet
}

// Thin replaces the ink of b with its skeleton. It fails only for an unknown rule.
func (t *Thinner) Thin(b *bitmap.Bitmap, rule Rule) error {
	passes, err := rule.passes()
	if err != nil {
		return err
	}
	t.sheet.thin(b, passes, !t.KeepBlocks && (rule == CarrascoForcada || rule == ""))
	return nil
}
