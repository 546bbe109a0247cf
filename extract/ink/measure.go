package ink

import "image"

// longer and shorter return the lengths of a rectangle's sides.
func longer(r image.Rectangle) int  { return max(r.Dx(), r.Dy()) }
func shorter(r image.Rectangle) int { return min(r.Dx(), r.Dy()) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// ratio returns a/b, for comparing with a threshold.
func ratio(a, b int) float64 { return float64(a) / float64(b) }

// share returns a fraction of n, rounded down.
func share(fraction float64, n int) int { return int(fraction * float64(n)) }

// alike reports whether neither of two measures is over factor times the other.
func alike(a, b, factor float64) bool { return a < factor*b && b < factor*a }

func abs(n int) int { return max(n, -n) }

// gap returns the distance between two boxes, along the axis on which it is larger.
func gap(a, b image.Rectangle) int {
	return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// sidesTouched counts the sides of bounds that box reaches.
func sidesTouched(box, bounds image.Rectangle) (sides int) {
	for _, touches := range [...]bool{
		box.Min.X <= bounds.Min.X, box.Min.Y <= bounds.Min.Y, box.Max.X >= bounds.Max.X, box.Max.Y >= bounds.Max.Y,
	} {
		if touches {
			sides++
		}
	}
	return sides
}

// middleOf returns r without the given fraction of it at each side.
func middleOf(r image.Rectangle, fraction float64) image.Rectangle {
	margin := image.Pt(share(fraction, r.Dx()), share(fraction, r.Dy()))
	return image.Rectangle{r.Min.Add(margin), r.Max.Sub(margin)}
}

// leastBarAspect is how many times longer than wide a stroke is, cropped tight.
const leastBarAspect = 3

func isBar(r image.Rectangle) bool { return longer(r) >= leastBarAspect*shorter(r) }
