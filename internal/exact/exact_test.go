package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

func sin(x, _ float64) float64 { s, _ := Sincos(x); return s }
func cos(x, _ float64) float64 { _, c := Sincos(x); return c }

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

func TestFunctionsAreNearMathAndKeepTheirBits(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want func(x, y float64) float64
		low, high float64
		places    float64 // the error allowed, package math's own included
		checksum  uint64
	}{
		{"Exp", unary(Exp), unary(math.Exp), -700, 700, 2, 0x503054cfeca269f0},
		{"Log near 1", unary(Log), unary(math.Log), 0, 3, 2, 0x8e555a4416b58dcd},
		{"Log", unary(Log), unary(math.Log), 0, 1e300, 2, 0xe2c2177e8f9fd4c6},
		{"Pow", Pow, math.Pow, 0, 4, 32, 0x43a8e8c302426654},
		{"sine", sin, unary(math.Sin), -100, 100, 3, 0xd8eedab916c71691},
		{"cosine", cos, unary(math.Cos), -100, 100, 3, 0xdb669573b3498402},
		{"Atan2", Atan2, math.Atan2, -5, 5, 3, 0xfd204064f8d7322c},
		{"Hypot", Hypot, math.Hypot, -5, 5, 3, 0xaa32e830bfbb8e4a},
	} {
		random, checksum := rand.New(rand.NewPCG(1, 1)), uint64(0)
		draw := func() float64 { return c.low + float64((c.high-c.low)*random.Float64()) }
		for range 10_000 {
			x, y := draw(), draw()
			got, want := c.got(x, y), c.want(x, y)
			if !(math.Abs(got-want) <= c.places*math.Abs(math.Nextafter(want, 2*want)-want)) {
				t.Fatalf("%s of %v, %v is %v, want %v", c.name, x, y, got, want)
			}
			checksum = 31*checksum + math.Float64bits(got)
		}
		if checksum != c.checksum {
			t.Errorf("%s has the checksum %#x, want %#x", c.name, checksum, c.checksum)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Exp(709.9), inf}, {Exp(-745), 5e-324}, {Exp(nan), nan},
		{Log(1), 0}, {Log(0), -inf}, {Log(inf), inf}, {Log(-1), nan}, {Log(nan), nan}, {Log(5e-324), -1074 * math.Ln2},
		{Pow(0, 0), 1}, {Pow(0, 2), 0}, {Pow(0, -1), inf}, {Pow(0.3, 1), 0.3}, {Pow(1, inf), 1},
		{sin(0, 0), 0}, {cos(0, 0), 1}, {cos(math.Pi, 0), -1}, {sin(inf, 0), nan},
		{Atan2(0, 0), 0}, {Atan2(0, -1), math.Pi}, {Atan2(-1, 0), -math.Pi / 2}, {Atan2(2, 2), math.Pi / 4},
	} {
		if got, want := c[0], c[1]; got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("case %d gives %v, want %v", i, got, want)
		}
	}
}

func TestNormalHasTheRightMoments(t *testing.T) {
	const draws = 100_000
	random := rand.New(rand.NewPCG(1, 1))
	var mean, variance, kurtosis float64
	for range draws {
		x := Normal(random)
		mean, variance, kurtosis = mean+x/draws, variance+x*x/draws, kurtosis+x*x*x*x/draws
	}
	if math.Abs(mean) > 0.01 || math.Abs(variance-1) > 0.02 || math.Abs(kurtosis-3) > 0.1 {
		t.Errorf("mean %v, variance %v, kurtosis %v", mean, variance, kurtosis)
	}
}
