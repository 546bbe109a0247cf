package layout

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// A page is first found from afar, where words are blobs and what they say is lost. Keypoints are
// the peaks of the determinant of the Hessian (Beaudet, "Rotationally Invariant Image Operators"),
// and each is described by the blurred ink round it.
const (
	// distantSide is the longer side of a page as seen from afar.
	distantSide = 320
	// A patch has patchSide samples each way, patchStep pixels apart.
	patchSide, patchStep = 8, 3.5
	patchSize            = patchSide * patchSide
	// mostBlankKeypoints is a whole number of a product's tiles.
	mostBlankKeypoints = 8 * vector.TileColumns
)

// blankSides are the sizes at which a blank is looked for on a page of distantSide, the
// likeliest first. They are a fourth root of 2 apart.
var blankSides = []int{320, 269, 226, 381, 190, 453, 160, 135}

type keypoints struct {
	places []point
	// steps holds the way that the print runs at each, which is known only up to quarter turns.
	steps []point
	// patches has a row for each quarter turn of each keypoint of a page, and a column for each of a blank.
	patches vector.Matrix
	// frame bounds the picture.
	frame image.Rectangle
}

// A haze is the ink of a page from afar.
type haze struct {
	width, height int
	density       []int32
}

// hazeOf shrinks the strength of the ink to the given longer side, and blurs it.
func hazeOf(strength *image.Gray, side int) *haze {
	size := strength.Rect.Size().Mul(side).Div(longer(strength.Rect))
	small := new(grey.Shrinker).Gray(strength, image.Pt(max(size.X, 1), max(size.Y, 1)))
	h := &haze{small.Rect.Dx(), small.Rect.Dy(), make([]int32, len(small.Pix))}
	for i, v := range small.Pix {
		h.density[i] = int32(v)
	}
	other := make([]int32, len(h.density))
	for _, step := range []int{1, h.width, 1, h.width} {
		clear(other)
		for i := 2 * step; i < len(other)-2*step; i++ {
			d := h.density
			other[i] = d[i-2*step] + 4*(d[i-step]+d[i+step]) + 6*d[i] + d[i+2*step]
		}
		h.density, other = other, h.density
	}
	return h
}

// peaks returns the places where the haze curves most in both directions, the strongest first.
func (h *haze) peaks(most int) (places []point) {
	const step, apart, weakestShare = 2, 3, 2000
	curvature, d, down := make([]int64, len(h.density)), h.density, step*h.width
	for i := down + step; i < len(d)-down-step; i++ {
		xx, yy := int64(d[i-step]+d[i+step]-2*d[i]), int64(d[i-down]+d[i+down]-2*d[i])
		xy := int64(d[i-down-step]+d[i+down+step]-d[i-down+step]-d[i+down-step]) / 4
		curvature[i] = xx*yy - xy*xy
	}
	isPeak := func(at int) bool {
		for row := at - apart*h.width; row <= at+apart*h.width; row += h.width {
			for i := row - apart; i <= row+apart; i++ {
				if curvature[i] > curvature[at] || curvature[i] == curvature[at] && i < at {
					return false
				}
			}
		}
		return true
	}
	var found []int
	weakest := slices.Max(curvature) / weakestShare
	for y := apart; y < h.height-apart; y++ {
		for at := y*h.width + apart; at < (y+1)*h.width-apart; at++ {
			if c := curvature[at]; c > weakest && c >= max(curvature[at-1], curvature[at+1], curvature[at-h.width], curvature[at+h.width]) && isPeak(at) {
				found = append(found, at)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(curvature[b], curvature[a]) })
	// Each square has its share, or a patterned desk would take them all.
	const squareSide, mostInSquare = 32, 7
	taken := map[image.Point]int{}
	for _, at := range found {
		p := image.Pt(at%h.width, at/h.width)
		if taken[p.Div(squareSide)]++; taken[p.Div(squareSide)] <= mostInSquare && len(places) < most {
			places = append(places, point{float64(p.X) + 0.5, float64(p.Y) + 0.5})
		}
	}
	return places
}

// grain returns the way that the print runs near each place. A gradient's angle is
// taken four times over, so that the sides of a box all agree.
func (h *haze) grain(places []point) (steps []point) {
	const cellSide, reach = 12, 2
	columns := h.width/cellSide + 1
	cells := make([]point, columns*(h.height/cellSide+1))
	for y := 1; y < h.height-1; y += 2 {
		for x, d := 1, h.density[(y-1)*h.width:]; x < h.width-1; x += 2 {
			g := point{float64(d[h.width+x+1] - d[h.width+x-1]), float64(d[2*h.width+x] - d[x])}
			if square := g.dot(g); square > 0 {
				cell, twice := &cells[y/cellSide*columns+x/cellSide], g.turned(g)
				*cell = cell.plus(twice.turned(twice).times(1 / (square * math.Sqrt(square))))
			}
		}
	}
	for _, p := range places {
		var sum point
		column, row := int(p.x)/cellSide, int(p.y)/cellSide
		for y := max(row-reach, 0); y <= min(row+reach, len(cells)/columns-1); y++ {
			for x := max(column-reach, 0); x <= min(column+reach, columns-1); x++ {
				sum = sum.plus(cells[y*columns+x])
			}
		}
		sin, cos := exact.Sincos(exact.Atan2(sum.y, sum.x) / 4)
		steps = append(steps, point{cos, sin})
	}
	return steps
}

// patch samples the haze round a place, with a mean of 0 and a length of 1.
func (h *haze) patch(place, step point) (samples [patchSize]float32) {
	var sum, squares float32
	for i := range samples {
		const middle = (patchSide - 1) / 2.0
		p := place.plus(point{float64(i%patchSide) - middle, float64(i/patchSide) - middle}.turned(step).times(patchStep))
		if p.x >= 0 && p.y >= 0 && int(p.x) < h.width && int(p.y) < h.height {
			// The root lets thin lines count beside bold print.
			samples[i] = float32(math.Sqrt(float64(h.density[int(p.y)*h.width+int(p.x)])))
		}
		sum += samples[i]
	}
	for i := range samples {
		samples[i] -= float32(sum / patchSize)
		squares += float32(samples[i] * samples[i])
	}
	for i := range samples {
		samples[i] /= float32(math.Sqrt(float64(squares + 1)))
	}
	return samples
}

func (h *haze) keypoints(most int) *keypoints {
	return &keypoints{places: h.peaks(most), frame: image.Rect(0, 0, h.width, h.height)}
}

func blankKeypoints(strength *image.Gray, side int) *keypoints {
	h := hazeOf(strength, side)
	k := h.keypoints(mostBlankKeypoints)
	columns := (len(k.places)/vector.TileColumns + 1) * vector.TileColumns
	k.patches = vector.Dense(make([]float32, patchSize*min(columns, mostBlankKeypoints)), min(columns, mostBlankKeypoints))
	for column, place := range k.places {
		for row, v := range h.patch(place, point{1, 0}) {
			k.patches.Data[row*k.patches.Down+column] = v
		}
	}
	return k
}

// turns is how many ways up a patch of a page may be. Its rows then make a whole tile of a product.
const turns = vector.TileRows

func pageKeypoints(strength *image.Gray, side int) *keypoints {
	h := hazeOf(strength, side)
	k := h.keypoints(math.MaxInt)
	k.steps = h.grain(k.places)
	rows := make([]float32, 0, turns*patchSize*len(k.places))
	for i, place := range k.places {
		patch := h.patch(place, k.steps[i])
		for range turns {
			rows = append(rows, patch[:]...)
			for j, v := range rows[len(rows)-patchSize:] {
				patch[(patchSide-1-j%patchSide)*patchSide+j/patchSide] = v
			}
		}
	}
	k.patches = vector.Dense(rows, patchSize)
	return k
}

// step returns the way that a blank's rows would run on the page, for a row of its patches.
func (k *keypoints) step(row int) point {
	return k.steps[row/turns].turned([turns]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[row%turns])
}
