package segment

import (
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// hashedColumns is the number of columns among which the segments of strings and
// trees are spread. Among so many, few share one.
const hashedColumns = 1 << 20

// A Counter turns samples into sparse vectors of counts, for other learners. A
// segment's column depends on nothing but the segment and the scheme. It serves
// one goroutine at a time.
type Counter struct {
	Scheme
	bag     Bag
	columns []int
}

// A Count says how often the segments of a column occur. Columns count from 1.
type Count struct{ Column, N int }

// Columns returns the length of a vector.
func (c *Counter) Columns() int {
	if c.Kind == ChainCodes {
		return c.zoning.keys
	}
	return hashedColumns
}

// Count appends to dst, in order, the counts that are not zero, over all the sample's views.
func (c *Counter) Count(dst []Count, s *sample.Sample) ([]Count, error) {
	if err := c.findColumns(s); err != nil {
		return dst, err
	}
	slices.Sort(c.columns)
	for i, column := range c.columns {
		if i == 0 || column != c.columns[i-1] {
			dst = append(dst, Count{Column: column})
		}
		dst[len(dst)-1].N++
	}
	return dst, nil
}

// findColumns sets c.columns to the column of each occurrence of a segment.
func (c *Counter) findColumns(s *sample.Sample) error {
	c.columns = c.columns[:0]
	for view := range c.Views(s) {
		if err := c.cutUnnumbered(&c.bag, s, view); err != nil {
			return err
		}
		for _, key := range c.bag.Keys {
			c.columns = append(c.columns, 1+int(key%uint64(c.Columns())))
		}
	}
	return nil
}
