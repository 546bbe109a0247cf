package vector

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../../tools/kernelgen ./vector ../../internal/vector

type loops struct {
	gather, scatter func(v, table []float32, rows []int32, factors []float32)
	dots            func(dst, table, src []float32)
	gate            func(v, open []float32)
	// addBytes adds rows whose sum fits 16 bits.
	addBytes func(dst []float32, table []int8, rows []int32)
	matMul   func(dst, a, b []float32, rows, terms, columns, dstDown, aDown, aAcross, bDown int)
}

var kernels = kernel.New(loops{gather, scatter, dots, gate, addBytes, matMul})

// A quad holds four sums in registers. The portable forms work on two at once.
type quad struct{ a, b, c, d float32 }

func quadAt(v []float32, at int) quad {
	w := v[at : at+4 : at+4]
	return quad{w[0], w[1], w[2], w[3]}
}

func (q quad) store(v []float32, at int) {
	w := v[at : at+4 : at+4]
	w[0], w[1], w[2], w[3] = q.a, q.b, q.c, q.d
}

// plus adds the products of x and y. The conversions keep the compiler from fusing
// a multiplication with an addition, which would round differently.
func (q quad) plus(x, y quad) quad {
	return quad{q.a + float32(x.a*y.a), q.b + float32(x.b*y.b), q.c + float32(x.c*y.c), q.d + float32(x.d*y.d)}
}

func gather(dst, table []float32, rows []int32, factors []float32) {
	clear(dst)
	addRows(dst, table, len(dst), rows, factors)
}

// addRows adds to dst the rows, which start down elements apart, each times its factor.
func addRows(dst, table []float32, down int, rows []int32, factors []float32) {
	factors = factors[:len(rows)]
	for at := 0; at < len(dst); at += 8 {
		low, high := quadAt(dst, at), quadAt(dst, at+4)
		for i, row := range rows {
			f, start := factors[i], int(row)*down+at
			low = low.plus(quadAt(table, start), quad{f, f, f, f})
			high = high.plus(quadAt(table, start+4), quad{f, f, f, f})
		}
		low.store(dst, at)
		high.store(dst, at+4)
	}
}

// matMul lists the terms whose factor is not zero, as most are after a gate.
func matMul(dst, a, b []float32, rows, terms, columns, dstDown, aDown, aAcross, bDown int) {
	var listed [64]int32
	var factors [len(listed)]float32
	for i := range rows {
		for k := 0; k < terms; {
			count := 0
			for ; k < terms && count < len(listed); k++ {
				factor := a[i*aDown+k*aAcross]
				listed[count], factors[count] = int32(k), factor
				if math.Float32bits(factor)<<1 != 0 { // on integers, this needs no branch
					count++
				}
			}
			addRows(dst[i*dstDown:][:columns], b, bDown, listed[:count], factors[:count])
		}
	}
}

func scatter(src, table []float32, rows []int32, factors []float32) {
	for i, row := range rows {
		f, weights := factors[i], table[int(row)*len(src):][:len(src)]
		for at := 0; at < len(src)-3; at += 4 {
			quadAt(weights, at).plus(quadAt(src, at), quad{f, f, f, f}).store(weights, at)
		}
	}
}

// dots adds up every 32nd product, as the lanes of vectors do, and then halves the lanes.
func dots(dst, table, src []float32) {
	var lanes [32]float32
	for i := range dst {
		row := table[i*len(src):][:len(src)]
		for lane := 0; lane < len(lanes); lane += 4 {
			var sums quad
			for at := lane; at < len(src)-3; at += len(lanes) {
				sums = sums.plus(quadAt(row, at), quadAt(src, at))
			}
			sums.store(lanes[:], lane)
		}
		for half := len(lanes) / 2; half > 0; half /= 2 {
			for j := range half {
				lanes[j] += lanes[j+half]
			}
		}
		dst[i] = lanes[0]
	}
}

func gate(v, open []float32) {
	for i, o := range open[:len(v)] {
		bits := math.Float32bits(v[i])
		if int32(math.Float32bits(o)) <= 0 {
			bits = 0 // on integers, this needs no branch
		}
		v[i] = math.Float32frombits(bits)
	}
}

// byteBias makes a signed byte unsigned.
const byteBias = 128

// byteSums holds the sums of eight columns of biased bytes, in lanes of 16 bits.
// The sums of the odd columns have to be taken out of all to leave the even ones.
type byteSums struct{ all, odd uint64 }

func (s byteSums) plus(bytes []byte, at int) byteSums {
	word := binary.LittleEndian.Uint64(bytes[at:at+8:at+8]) ^ byteBias*0x0101010101010101
	return byteSums{s.all + word, s.odd + word>>8&0x00ff00ff00ff00ff}
}

func (s byteSums) addTo(dst *[8]float32, rows int) {
	even := s.all - s.odd<<8
	for i := range len(dst) / 2 {
		dst[2*i] += float32(int(uint16(even>>(16*i))) - rows*byteBias)
		dst[2*i+1] += float32(int(uint16(s.odd>>(16*i))) - rows*byteBias)
	}
}

func addBytes(dst []float32, table []int8, rows []int32) {
	const columns = 32
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), len(table))
	for at := 0; at < len(dst); at += columns {
		s0, s1, s2, s3 := sumColumns(bytes[at:], len(dst), rows)
		for i, s := range [...]byteSums{s0, s1, s2, s3} {
			s.addTo((*[8]float32)(dst[at+8*i:]), len(rows))
		}
	}
}

// sumColumns adds up the first 32 columns of rows that start down bytes apart.
func sumColumns(table []byte, down int, rows []int32) (s0, s1, s2, s3 byteSums) {
	for _, row := range rows {
		at := int(row) * down
		s0, s1, s2, s3 = s0.plus(table, at), s1.plus(table, at+8), s2.plus(table, at+16), s3.plus(table, at+24)
	}
	return s0, s1, s2, s3
}
