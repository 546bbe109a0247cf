// Package exact has the elementary functions of package math in a form that
// gives exactly the same bits on every processor. Those of package math do not:
// some are assembly, and in the others the compiler may fuse a multiplication
// with an addition, which rounds once in place of twice. Here a conversion
// around each product forbids that.
//
// Each function reduces its argument and sums a Taylor series. Results are within
// three units in the last place, unless a function says otherwise.
package exact

import (
	"math"
	"math/rand/v2"
)

// Constants in two or three parts. The leading ones are so short that their
// products with a whole number of moderate size are not rounded.
const (
	ln2High = 0x1.62e42fep-1
	ln2Low  = math.Ln2 - ln2High

	rightAngleHigh   = 0x1.921fb544p0
	rightAngleMiddle = 0x1.0b4611a6p-34
	rightAngleLow    = math.Pi/2 - rightAngleHigh - rightAngleMiddle
)

// The coefficients of the series, from the lowest power up.
var (
	// inverseFactorials are 1/2!, 1/3! and so on.
	inverseFactorials = [...]float64{1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880,
		1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800, 1. / 87178291200, 1. / 1307674368000,
		1. / 20922789888000, 1. / 355687428096000}
	inverseOdds = [...]float64{1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21,
		1. / 23, 1. / 25, 1. / 27, 1. / 29, 1. / 31, 1. / 33, 1. / 35, 1. / 37, 1. / 39, 1. / 41}
)

// evenAndOdd returns the polynomials in x whose coefficients are those with even
// and with odd indexes. The processor works on both at once.
func evenAndOdd(coefficients []float64, x float64) (even, odd float64) {
	for i := len(coefficients) - 1; i > 0; i -= 2 {
		even = float64(even*x) + coefficients[i-1]
		odd = float64(odd*x) + coefficients[i]
	}
	return even, odd
}

// oddSeries returns x/3 + x²/5 + x³/7 + …, to an even number of terms.
func oddSeries(x float64, terms int) float64 {
	even, odd := evenAndOdd(inverseOdds[:terms], x*x)
	return float64(x * (even + float64(x*odd)))
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	const overflow, underflow = 710, -746
	switch {
	case x < underflow:
		return 0
	case !(x < overflow):
		return x * math.Inf(1)
	}
	doublings := math.RoundToEven(x * math.Log2E)
	rest := x - float64(doublings*ln2High) - float64(doublings*ln2Low)
	square := rest * rest
	even, odd := evenAndOdd(inverseFactorials[:12], square)
	power := 1 + (rest + float64(square*(even+float64(rest*odd))))
	// Two factors, since one could leave the range of exponents.
	half := int(doublings) / 2
	return float64(power * powerOfTwo(half) * powerOfTwo(int(doublings)-half))
}

func powerOfTwo(exponent int) float64 {
	const bias, fractionBits = 1023, 52
	return math.Float64frombits(uint64(exponent+bias) << fractionBits)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	// log(1+f) = 2 artanh s, and 2s = f - sf.
	f := fraction - 1
	s := f / (2 + f)
	correction := float64(s * (f - float64(2*oddSeries(s*s, 10))))
	doublings := float64(exponent)
	return float64(doublings*ln2High) + (f - (correction - float64(doublings*ln2Low)))
}

// Pow returns x to the power y, for an x that is not negative. The error is about
// as many units in the last place as the logarithm of the result is large.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 1:
		return x
	}
	return Exp(float64(y * Log(x)))
}

// Sincos returns the sine and cosine of x. It loses accuracy beyond a million radians.
func Sincos(x float64) (sin, cos float64) {
	quarters := math.RoundToEven(x * (2 / math.Pi))
	rest := x - float64(quarters*rightAngleHigh) - float64(quarters*rightAngleMiddle) - float64(quarters*rightAngleLow)
	square := rest * rest
	even, odd := evenAndOdd(inverseFactorials[:], -square)
	sin, cos = rest-float64(rest*square*odd), 1-float64(square*even)
	switch quarters - float64(4*math.Floor(quarters/4)) {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle from the x axis to the finite point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	across, up := math.Abs(x), math.Abs(y)
	angle := 0.0
	switch {
	case up > across:
		angle = math.Pi/2 - atan(across/up)
	case up != 0:
		angle = atan(up / across)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan takes a slope from 0 to 1.
func atan(slope float64) float64 {
	const halfOctant = math.Sqrt2 - 1
	angle := 0.0
	if slope > halfOctant {
		angle, slope = math.Pi/4, (slope-1)/(slope+1)
	}
	return angle + (slope + float64(slope*oddSeries(-slope*slope, len(inverseOdds))))
}

// Hypot returns the length of the vector (x, y), whose square must be in range.
func Hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Normal draws from the standard normal distribution, by Marsaglia's polar
// method. It stands in for NormFloat64, which calls package math.
func Normal(random *rand.Rand) float64 {
	for {
		x, y := float64(random.Float64())-0.5, float64(random.Float64())-0.5
		if square := float64(4 * (float64(x*x) + float64(y*y))); 0 < square && square < 1 {
			return float64(x * math.Sqrt(-8*Log(square)/square))
		}
	}
}
