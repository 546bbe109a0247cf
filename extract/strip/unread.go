package strip

// HasUnread reports whether the last strip divided has ink of a glyph's size, between its first
// glyph and its last, that is part of none. What stands before or after them may be a currency sign.
func (d *Divider) HasUnread() bool {
	const leastLength, leastBreadth = 3 * writingRows / 4, 2 * writingRows / 5
	for i, owner := range d.owners {
		box := d.components.All[i].Box
		if owner != nobody || max(box.Dx(), box.Dy()) < leastLength || min(box.Dx(), box.Dy()) < leastBreadth || d.isBox(i) {
			continue
		}
		if middle := (box.Min.X + box.Max.X) / 2; len(d.pieces) > 0 && middle > d.pieces[0].Box.Max.X && middle < d.pieces[len(d.pieces)-1].Box.Min.X {
			return true
		}
	}
	return false
}
