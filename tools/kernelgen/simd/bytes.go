package simd

// A DotAdder adds to each lane of 32 bits in sums the products of its four bytes in
// inputs, which are from 0 to 127, and in weights, which have a sign.
type DotAdder func(sums, inputs, weights Vec)

// NativeDots returns a DotAdder of one instruction, which needs VNNI or Arm's DotProd.
func (f *Func) NativeDots() DotAdder {
	return func(sums, inputs, weights Vec) {
		f.Assign(sums, Op{"VPDPBUSD", "sdot.4s", 0x4e809400}, inputs, weights)
	}
}

// Dots returns a DotAdder for any processor that has the set.
func (f *Func) Dots() DotAdder {
	if f.Set == NEON {
		return func(sums, inputs, weights Vec) {
			low := f.Apply(Op{arm: "smull.8h", code: 0x0e20c000}, inputs, weights)
			high := f.Apply(Op{arm: "smull2.8h", code: 0x4e20c000}, inputs, weights)
			f.encode("sadalp.4s", 0x4e606800, sums.register, f.Apply(Op{arm: "addp.8h", code: 0x4e60bc00}, low, high).register)
		}
	}
	ones := f.Fill(2, f.Constant(1))
	return func(sums, inputs, weights Vec) {
		pairs := f.Apply(Op{x86: "VPMADDUBSW"}, inputs, weights)
		f.Update(sums, Add32, f.Apply(Op{x86: "VPMADDWD"}, pairs, ones))
	}
}

// StoreBytes stores each lane of 32 bits as a byte, which it must fit. It spoils v.
func (f *Func) StoreBytes(v Vec, m Mem) {
	switch f.Set {
	case AVX2:
		f.Emit("VPACKUSDW X%d, X%d, X%[2]d\n\tVPACKUSWB X%[2]d, X%[2]d, X%[2]d\n\tVMOVQ X%[2]d, %v", f.Second(16, v), v, m)
	case AVX512:
		f.Emit("VPMOVDB %v, %v", v, m)
	case NEON:
		f.StoreFloat(f.Convert(Op{arm: "xtn.8b", code: 0x0e212800}, f.Convert(Op{arm: "xtn.4h", code: 0x0e612800}, v)), m)
	}
}
