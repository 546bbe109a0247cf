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
func blockPasses() (vertical, horizontal [2]pass) {
	vectors := vectorKernels.Best.blocks
	return [2]pass{{blockFromNorth, vectors[0]}, {blockFromSouth, vectors[1]}}, [2]pass{{blockFromEast, vectors[2]}, {blockFromWest, vectors[3]}}
}

// openBlocks goes on thinning, by blockPasses and the rule in turn, round the solid
// blocks that the rule has left.
func (s *sheet) openBlocks(rule [2]pass) {
	for s.markBlocks() {
		vertical, horizontal := blockPasses()
		vertically := s.settle(vertical, s.blocks)
		horizontally := s.settle(horizontal, s.blocks)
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
