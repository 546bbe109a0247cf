package thin

// The published rules never delete a pixel that has seven inked neighbours. So ink
// that is riddled with pinholes stays solid between them, though it could go:
//
//	# . #
//	# # #
//	# # #
//
// The passes here delete such pixels of solid 2×2 blocks, from one side at a time,
// which keeps every component and hole (Rosenfeld, "A Characterization of Parallel
// Thinning Algorithms").
var blockPasses = [2][2]pass{
	{{deletes: opensBlockFromNorth}, {deletes: turned(turned(opensBlockFromNorth))}},
	{{deletes: turned(opensBlockFromNorth)}, {deletes: turned(turned(turned(opensBlockFromNorth)))}},
}

func opensBlockFromNorth(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	oneGroup := exactlyOne((p1|p2)&^p0, (p3|p4)&^p2, (p5|p6)&^p4, (p7|p0)&^p6)
	return oneGroup & p4 & (p2&p3 | p5&p6) &^ p0
}

// turned returns a predicate turned clockwise by a right angle.
func turned(deletes predicate) predicate {
	return func(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 { return deletes(p2, p3, p4, p5, p6, p7, p0, p1) }
}

// openBlocks goes on thinning, by blockPasses and the rule in turn, round the solid
// blocks that the rule has left.
func (s *sheet) openBlocks(rule [2]pass) {
	for s.markBlocks() {
		vertically := s.settle(blockPasses[0], s.blocks)
		horizontally := s.settle(blockPasses[1], s.blocks)
		if !vertically && !horizontally {
			return
		}
		s.settle(rule, s.blocks)
	}
}

// markBlocks sets s.blocks, and reports whether there are any.
func (s *sheet) markBlocks() (found bool) {
	clear(s.blocks)
	for strip := range s.strips {
		top := s.word(strip, 0)
		words, eastern := s.ink[top:][:s.box.Dy()], s.ink[top+s.pitch:][:s.box.Dy()]
		var pairsAbove uint64
		for y, word := range words {
			pairs := word & (word>>1 | eastern[y]<<63)
			if tile := y / tileRows; pairs&pairsAbove != 0 {
				s.blocks[s.band(strip, tile/bandTiles)] |= 1 << (tile % bandTiles)
				found = true
			}
			pairsAbove = pairs
		}
	}
	return found
}
