package layout

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

const (
	// stripWidth is the length of rule that is summed to find it. A bent or converging rule
	// strays by about a pixel in so many.
	stripWidth = 8
	// ridgeReach is how far from its top a ridge must have fallen to paper.
	ridgeReach = 6
	// leastRidge is the strength of the faintest rule on paper with no grain.
	leastRidge = 3
	// ridgeOverGrain is how many times the usual step between neighbours a ridge must stand out.
	ridgeOverGrain = 3
)

// A ridge is where something thin and dark runs across a strip of the page.
type ridge struct {
	across   float64
	strength int // summed over the strip's width
	width    int
	visited  bool // by a trace, so that no other need start here
	taken    bool // by a rule
}

// strips holds the ridges of each strip, in order.
type strips [][]ridge

// findRidges cuts the view into strips, and finds the ridges that run near the given slope and are not too faint.
func findRidges(v view, slope float64, faintest int) strips {
	const grainStep = 2 // pixels, since neighbours share their noise in a photo
	profiles, steps := make([][]int16, v.length/stripWidth), grey.Histogram{}
	for strip := range profiles {
		profiles[strip] = make([]int16, 1+v.breadth+1) // with paper round it, for a rule on the picture's edge
		profile := profiles[strip][1:][:v.breadth]
		for i := range stripWidth {
			shift := int(math.Round(slope * (float64(i) - (stripWidth-1)/2.0)))
			at := (strip*stripWidth+i)*v.alongStep + max(shift, 0)*v.acrossStep
			for across := max(-shift, 0); across < v.breadth-max(shift, 0); across++ {
				profile[across] += int16(v.pix[at])
				at += v.acrossStep
			}
		}
		for i := grainStep; i < len(profile); i += 2 * grainStep {
			steps[min(max(profile[i]-profile[i-grainStep], profile[i-grainStep]-profile[i]), 255)]++
		}
	}
	least := int16(max(faintest*stripWidth, ridgeOverGrain*steps.Percentile(50)))
	ridges := make([][]ridge, len(profiles))
	for strip, profile := range profiles {
		ridges[strip] = peaksOf(profile, least)
	}
	return ridges
}

// peaksOf returns the peaks that stand at least so high above the profile on both sides. Its
// first value is for the place before the picture.
func peaksOf(profile []int16, least int16) (peaks []ridge) {
	const flatShare = 16
	for i := 1; i < len(profile)-1; i++ {
		top := profile[i]
		if top < least || top <= profile[i-1] || top < profile[i+1] {
			continue
		}
		// A bold rule has a flat top, from whose ends it is to fall.
		left, right := i, i
		for left > max(i-2*ridgeReach, 1) && profile[left-1] >= top-top/flatShare {
			left--
		}
		for right < min(i+2*ridgeReach, len(profile)-2) && profile[right+1] >= top-top/flatShare {
			right++
		}
		before, after := profile[max(left-ridgeReach, 0):left], profile[right+1:min(right+1+ridgeReach, len(profile))]
		base := max(slices.Min(before), slices.Min(after))
		if top-base < least {
			continue
		}
		half, first, last := (top+base)/2, i, i
		for profile[first-1] > half {
			first--
		}
		for profile[last+1] > half {
			last++
		}
		if slices.Max(profile[first:last+1]) > top {
			continue // the shoulder of another
		}
		var mass, moment int
		for j := first - 1; j <= last+1; j++ {
			height := int(max(profile[j]-base, 0))
			mass, moment = mass+height, moment+j*height
		}
		peaks = append(peaks, ridge{across: float64(moment)/float64(mass) - 0.5, strength: int(top - base), width: last + 1 - first})
		i = last
	}
	return peaks
}

// nearest returns the ridge of a strip that is nearest to a place, or nil if none is within reach.
func (s strips) nearest(index int, across, reach float64) (found *ridge) {
	if index < 0 || index >= len(s) {
		return nil
	}
	strip := s[index]
	low, high := 0, len(strip)
	for low < high {
		if middle := (low + high) / 2; strip[middle].across < across {
			low = middle + 1
		} else {
			high = middle
		}
	}
	for i := max(low-1, 0); i < min(low+1, len(strip)); i++ {
		if off := math.Abs(strip[i].across - across); off <= reach {
			found, reach = &strip[i], off
		}
	}
	return found
}
