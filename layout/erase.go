package layout

import "slices"

// erase takes a stretch of the rule out of the ink, and leaves the strokes that meet it whole:
//
//	  #   #   #          #   #   #
//	==#===#####===  ->   #   #####
//	  #    ###           #    ###
//
// Where a stroke touches it, the rule stays as dark as that stroke. From there on it
// stays for as long as it is thicker than elsewhere, since the stroke then runs along it. A pen
// on faint ruling stays even where it touches neither side.
func (r *rule) erase(v view, from, to float64, grain int) {
	const faintShare = 5 // a fifth of the rule's strength
	faint := max(grain, r.strength/faintShare, faintestInk)
	first, end := max(floor(from), 0), min(floor(to)+1, v.length)
	if first >= end {
		return
	}
	middles := make([]int, end-first)
	for i := range middles {
		middles[i] = floor(r.at(float64(first+i) + 0.5))
	}
	above, below := r.fringe(&v, first, middles, -1, faint), r.fringe(&v, first, middles, 1, faint)
	limits, masses := make([]int, len(middles)), make([]int, len(middles))
	for i, middle := range middles {
		limits[i] = max(v.at(first+i, middle-above), v.at(first+i, middle+below))
		for across := middle - above + 1; across < middle+below; across++ {
			masses[i] += v.at(first+i, across)
		}
	}
	const thicker, overwritten = 125, 250 // percentages of the rule's ink nearby
	thick := exceeding(masses, thicker)
	for i, isStroke := range exceeding(masses, overwritten) {
		if isStroke && masses[i] > 2*strongestFirm*max(r.width, 2) {
			limits[i] = 255
		}
	}
	for i := 1; i < len(limits); i++ {
		if thick[i] && limits[i-1] > 2*faint {
			limits[i] = max(limits[i], limits[i-1])
		}
		if j := len(limits) - 1 - i; thick[j] && limits[j+1] > 2*faint {
			limits[j] = max(limits[j], limits[j+1])
		}
	}
	for i, middle := range middles {
		for across := middle - above + 1; across < middle+below; across++ {
			v.limit(first+i, across, limits[i])
		}
	}
}

// eraseSeen erases the rule as far as it was seen.
func (r *rule) eraseSeen(v view, grain int) {
	r.erase(v, float64(r.begin-1)*r.step, float64(r.end+1)*r.step, grain)
}

// fringe returns how far to one side of the rule's middle its ink is faint nearly all along.
func (r *rule) fringe(v *view, first int, middles []int, side, faint int) int {
	const sampling, mostInkedPercent = 3, 25
	reach := 1
	for ; reach < r.width+2; reach++ {
		inked := 0
		for i := 0; i < len(middles); i += sampling {
			if v.at(first+i, middles[i]+side*reach) > faint {
				inked += sampling
			}
		}
		if 100*inked <= mostInkedPercent*len(middles) {
			break
		}
	}
	return reach + 1
}

// exceeding reports where a rule has more than a percentage of the ink that it has nearby.
func exceeding(masses []int, percent int) []bool {
	const block, sampling = 192, 4 // pixels
	thick := make([]bool, len(masses))
	var sample []int
	for start := 0; start < len(masses); start += block {
		sample = sample[:0]
		for i := max(min(start, len(masses)-block), 0); i < min(start+block, len(masses)); i += sampling {
			sample = append(sample, masses[i])
		}
		slices.Sort(sample)
		usual := sample[3*len(sample)/5] // above the median, for the gaps of a broken rule
		if len(masses) < block {
			usual = sample[len(sample)/4] // a stroke may run along most of a small box's side
		}
		for i := start; i < min(start+block, len(masses)); i++ {
			thick[i] = 100*masses[i] > percent*usual+100*faintestPen
		}
	}
	return thick
}
