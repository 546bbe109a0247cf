// Command greyrows generates the kernels of package internal/grey that combine rows pixel by pixel.
package main

import . "github.com/glyphgram/glyphgram/tools/kernelgen/simd"

func main() { Generate(lighten(AVX2), subtract(AVX2), lighten(NEON), subtract(NEON)) }

func lighten(set *Set) *Func {
	f := set.Func("lightenVectors", "dst, src []uint8")
	eachVector(f, func(pixels Vec, dst Mem) { f.Update(pixels, MaxU8, dst) })
	return f
}

func subtract(set *Set) *Func {
	f := set.Func("subtractVectors", "dst, src []uint8, flip, floor int")
	flips, floors := f.Fill(1, f.Param("flip")), f.Fill(1, f.Param("floor"))
	eachVector(f, func(pixels Vec, _ Mem) { f.Update(f.Update(pixels, Xor, flips), SubU8, floors) })
	return f
}

// eachVector loads each vector of src, changes it and stores it in dst.
func eachVector(f *Func, change func(pixels Vec, dst Mem)) {
	dst, src := f.Base("dst"), f.Base("src")
	f.Repeat(f.Len("src"), f.Bytes, func() {
		pixels := f.Load(src.At(0))
		change(pixels, dst.At(0))
		f.Store(pixels, dst.At(0))
		f.Point(dst, dst.At(f.Bytes))
		f.Point(src, src.At(f.Bytes))
	})
}
