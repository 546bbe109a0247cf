package simd

import "fmt"

// A Vec is a vector register. The verb %d gives its bare number.
type Vec struct{ *register }

// Format implements [fmt.Formatter].
func (v Vec) Format(w fmt.State, verb rune) {
	prefix := v.set.vectorPrefix
	if verb == 'd' {
		prefix = ""
	}
	_, _ = fmt.Fprint(w, prefix, v.number)
}

// NewVec returns a vector of any content.
func (f *Func) NewVec() Vec { return Vec{&register{set: f.Set, vector: true}} }

// An Op combines two vectors. Go's assembler lacks most of NEON, so those
// instructions are written as numbers, with their names in comments.
type Op struct {
	x86, arm string
	code     uint32
}

// The operations, by the type of their lanes. Those on unsigned lanes of 8 and 16
// bits saturate, unless their names say that they wrap.
var (
	And = Op{"VANDPS", "and.16b", 0x4e201c00}
	Or  = Op{"VORPS", "orr.16b", 0x4ea01c00}
	Xor = Op{"VXORPS", "eor.16b", 0x6e201c00}

	AddU8 = Op{"VPADDUSB", "uqadd.16b", 0x6e200c00}
	SubU8 = Op{"VPSUBUSB", "uqsub.16b", 0x6e202c00}
	MaxU8 = Op{"VPMAXUB", "umax.16b", 0x6e206400}
	MinU8 = Op{"VPMINUB", "umin.16b", 0x6e206c00}

	AddU16     = Op{"VPADDUSW", "uqadd.8h", 0x6e600c00}
	AddU16Wrap = Op{"VPADDW", "add.8h", 0x4e608400}
	SubU16     = Op{"VPSUBUSW", "uqsub.8h", 0x6e602c00}
	MinU16     = Op{"VPMINUW", "umin.8h", 0x6e606c00}
	MaxU16     = Op{"VPMAXUW", "umax.8h", 0x6e606400}

	Add32 = Op{"VPADDD", "add.4s", 0x4ea08400}
	Sub32 = Op{"VPSUBD", "sub.4s", 0x6ea08400}
	Mul32 = Op{"VPMULLD", "mul.4s", 0x4ea09c00}
	Min32 = Op{"VPMINSD", "smin.4s", 0x4ea06c00}
	Max32 = Op{"VPMAXSD", "smax.4s", 0x4ea06400}

	ShiftLeftBy32 = Op{"VPSLLVD", "ushl.4s", 0x6ea04400}
	// ShiftRightBy32 keeps the sign. NEON has no such form.
	ShiftRightBy32 = Op{x86: "VPSRAVD"}

	AddFloat = Op{"VADDPS", "fadd.4s", 0x4e20d400}
	SubFloat = Op{"VSUBPS", "fsub.4s", 0x4ea0d400}
	DivFloat = Op{"VDIVPS", "fdiv.4s", 0x6e20fc00}
	MulFloat = Op{"VMULPS", "fmul.4s", 0x6e20dc00}

	// Comparisons set all the bits of a lane, or none.
	Equal32      = Op{"VPCMPEQD", "cmeq.4s", 0x6ea08c00}
	GreaterFloat = Op{"VCMPPS $30,", "fcmgt.4s", 0x6ea0e400}

	// Narrow packs lanes of 32 bits, whose values fit, into lanes of 16.
	Narrow = Op{"VPACKUSDW", "uzp1.8h", 0x4e401800}
	// Shuffle takes from each 16 bytes of its first vector those that the second
	// names. The name 255 gives zero.
	Shuffle = Op{"VPSHUFB", "tbl.16b", 0x4e000000}
)

// The operations that [Func.Convert] takes.
var (
	ToFloat  = Op{"VCVTDQ2PS", "scvtf.4s", 0x4e21d800}
	Truncate = Op{"VCVTTPS2DQ", "fcvtzs.4s", 0x4ea1b800}
)

// Convert returns the result of an operation on one vector.
func (f *Func) Convert(op Op, v Vec) Vec {
	result := f.NewVec()
	if f.Set == NEON {
		f.encode(op.arm, op.code, result.register, v.register)
	} else {
		f.Emit(op.x86+" %v, %v", v, result)
	}
	return result
}

// An Operand is a [Vec], or the [Mem] of one.
type Operand interface{ uses() []*register }

// Apply returns the result of an operation.
func (f *Func) Apply(op Op, a Vec, b Operand) Vec { return f.Assign(f.NewVec(), op, a, b) }

// Update combines b into v, and returns v.
func (f *Func) Update(v Vec, op Op, b Operand) Vec { return f.Assign(v, op, v, b) }

// Assign sets dst to the result of an operation, and returns it.
func (f *Func) Assign(dst Vec, op Op, a Vec, b Operand) Vec {
	if f.Set == AVX512 && (op == Equal32 || op == GreaterFloat) {
		f.Emit(op.x86+" %v, %v, K1\n\tVPMOVM2D K1, %v", b, a, dst)
		return dst
	}
	if f.Set != NEON {
		f.Emit(op.x86+" %v, %v, %v", b, a, dst)
		return dst
	}
	if m, ok := b.(Mem); ok {
		b = f.Load(m)
	}
	f.encode(op.arm, op.code, dst.register, a.register, b.(Vec).register)
	return dst
}

// An instruction of NEON has its registers in three fields.
type instruction struct {
	name      string
	code      uint32
	registers []*register
}

func (i instruction) uses() []*register { return i.registers }

func (i instruction) String() string {
	code, names := i.code, ""
	for field, r := range i.registers {
		code |= uint32(r.number) << []int{0, 5, 16}[field]
		if r.vector {
			names += fmt.Sprint(" ", Vec{r})
		} else {
			names += fmt.Sprint(" ", Int{r})
		}
	}
	return fmt.Sprintf("WORD $0x%08x // %s%s", code, i.name, names)
}

func (f *Func) encode(name string, code uint32, registers ...*register) {
	f.Emit("%v", instruction{name, code, registers})
}

// Zero returns a vector of zeros.
func (f *Func) Zero() Vec {
	v := f.NewVec()
	f.Emit(f.either("VXORPS %v, %[1]v, %[1]v", "VMOVI $0, %v.B16"), v)
	return v
}

// Zeros returns so many vectors of zeros.
func (f *Func) Zeros(count int) (vectors []Vec) {
	for range count {
		vectors = append(vectors, f.Zero())
	}
	return vectors
}

// Copy returns a copy of v.
func (f *Func) Copy(v Vec) Vec { return f.Apply(Or, v, v) }

// Load loads a vector.
func (f *Func) Load(m Mem) Vec { return f.Reload(f.NewVec(), m) }

// LoadAll loads so many vectors, which follow one another.
func (f *Func) LoadAll(count int, from Int) (vectors []Vec) {
	for j := range count {
		vectors = append(vectors, f.Load(from.At(j*f.Bytes)))
	}
	return vectors
}

// Reload loads a vector into v, and returns it.
func (f *Func) Reload(v Vec, m Mem) Vec {
	if f.Set == NEON && m.indexed() && m.Shift == 0 && m.Offset == 0 {
		f.encode("ldr", 0x3ce06800, v.register, m.Base.register, m.Index.register)
	} else {
		f.Emit(f.either("VMOVUPS %v, %v", "FMOVQ %v, F%d"), f.reachable(m), v)
	}
	return v
}

// Store stores a vector.
func (f *Func) Store(v Vec, m Mem) {
	if f.Set == NEON && m.indexed() && m.Shift == 0 && m.Offset == 0 {
		f.encode("str", 0x3ca06800, v.register, m.Base.register, m.Index.register)
	} else {
		f.Emit(f.either("VMOVUPS %v, %v", "FMOVQ F%d, %v"), v, f.reachable(m))
	}
}

// StoreFloat stores the first lane of a vector of floats.
func (f *Func) StoreFloat(v Vec, m Mem) {
	f.Emit(f.either("VMOVSS X%d, %v", "FMOVS F%d, %v"), v, f.reachable(m))
}

// The names of lanes, by their size.
var (
	x86Lanes = map[int]string{1: "B", 2: "W", 4: "D", 8: "Q"}
	armLanes = map[int]string{1: "B16", 2: "H8", 4: "S4", 8: "D2"}
)

// Broadcast loads 1, 2, 4, 8 or 16 bytes into every part of a vector.
func (f *Func) Broadcast(size int, m Mem) Vec {
	v := f.NewVec()
	switch {
	case size == f.Bytes:
		f.Reload(v, m)
	case size == 16:
		f.Emit("VBROADCASTI128 %v, %v", m, v)
	case f.Set != NEON:
		f.Emit("VPBROADCAST%s %v, %v", x86Lanes[size], m, v)
	case m.indexed() || m.Offset != 0:
		return f.Broadcast(size, f.Address(m).At(0))
	default:
		f.Emit("VLD1R (%v), [%v.%s]", m.Base, v, armLanes[size])
	}
	return v
}

// Fill returns a vector with i in each lane of the given size.
func (f *Func) Fill(size int, i Int) Vec {
	v := f.NewVec()
	if f.Set == NEON {
		f.Emit("VDUP %v, %v.%s", i, v, armLanes[size])
	} else {
		f.Emit("VMOVQ %v, X%d\n\tVPBROADCAST%s X%[2]d, %[2]v", i, v, x86Lanes[size])
	}
	return v
}

// AddBytes adds a vector of int8 to two of int16.
func (f *Func) AddBytes(low, high Vec, m Mem) {
	if f.Set == NEON {
		bytes := f.Load(m)
		f.encode("saddw.8h", 0x0e201000, low.register, low.register, bytes.register)
		f.encode("saddw2.8h", 0x4e201000, high.register, high.register, bytes.register)
		return
	}
	for i, sums := range []Vec{low, high} {
		wide := f.NewVec()
		f.Emit("VPMOVSXBW %v, %v", m.At(i*f.Bytes/2), wide)
		f.Update(sums, AddU16Wrap, wide)
	}
}

// Floats converts the first half of a vector of int16.
func (f *Func) Floats(v Vec) Vec {
	floats := f.NewVec()
	if f.Set == NEON {
		f.encode("sxtl.4s", 0x0f10a400, floats.register, v.register)
		f.encode("scvtf.4s", 0x4e21d800, floats.register, floats.register)
	} else {
		half := map[*Set]string{AVX2: "X", AVX512: "Y"}[f.Set]
		f.Emit("VPMOVSXWD %s%d, %v\n\tVCVTDQ2PS %[3]v, %[3]v", half, v, floats)
	}
	return floats
}

// Second returns a vector that starts with the second run of 4, 8, 16 or 32 bytes in v.
func (f *Func) Second(size int, v Vec) Vec {
	moved := f.NewVec()
	switch {
	case f.Set == NEON:
		f.Emit("VEXT $%d, %v.B16, %[2]v.B16, %v.B16", size, v, moved)
	case size == 32:
		f.Emit("VEXTRACTF64X4 $1, %v, Y%d", v, moved)
	case size == 16:
		f.Emit("VEXTRACTF128 $1, Y%d, X%d", v, moved)
	default:
		f.Emit("VPSRLDQ $%d, X%d, X%d", size, v, moved)
	}
	return moved
}

// ShiftUp moves each 16 bytes of v up by size, and takes in the top of those of below.
func (f *Func) ShiftUp(size int, v, below Vec) Vec {
	moved := f.NewVec()
	f.Emit(f.either("VPALIGNR $%d, %v, %v, %v", "VEXT $%d, %[3]v.B16, %[2]v.B16, %[4]v.B16"), 16-size, below, v, moved)
	return moved
}

// Sqrt returns the square root of each float.
func (f *Func) Sqrt(v Vec) Vec { return f.Convert(Op{"VSQRTPS", "fsqrt.4s", 0x6ea1f800}, v) }

// SwapPairs exchanges each even lane of 32 bits with the next.
func (f *Func) SwapPairs(v Vec) Vec {
	swapped := f.NewVec()
	f.Emit(f.either("VPSHUFD $0xb1, %v, %v", "VREV64 %v.S4, %v.S4"), v, swapped)
	return swapped
}

// Interleave returns the even lanes, of 32 bits, of one vector with the odd ones of
// another, in which each pair of lanes is alike.
func (f *Func) Interleave(even, odd Vec) Vec {
	if f.Set == NEON {
		return f.Apply(Op{arm: "trn1.4s", code: 0x4e802800}, even, odd)
	}
	evens := f.Apply(Op{x86: "VSHUFPS $0x88,"}, even, odd)
	return f.Apply(Op{x86: "VSHUFPS $0xd8,"}, evens, evens)
}

// Gather32 loads 32 bits from each offset whose lane of mask is set, and gives zero
// for the others. It clears the mask, and is for AVX2 only.
func (f *Func) Gather32(base Int, offsets, mask Vec) Vec {
	v := f.Zero()
	f.Emit("VPGATHERDD %v, (%v)(%v*1), %v", mask, base, offsets, v)
	return v
}

// ShiftLeft32 shifts each lane of 32 bits.
func (f *Func) ShiftLeft32(v Vec, bits int) Vec {
	shifted := f.NewVec()
	f.Emit(f.either("VPSLLD $%d, %v, %v", "VSHL $%d, %v.S4, %v.S4"), bits, v, shifted)
	return shifted
}

// LoopIfAny goes back to a label if any bit of v is set.
func (f *Func) LoopIfAny(v Vec, top Label) {
	switch f.Set {
	case AVX2:
		f.Emit("VPTEST %v, %[1]v", v)
	case AVX512:
		f.Emit("VPTESTMD %v, %[1]v, K1\n\tKORTESTW K1, K1", v)
	case NEON:
		halves, word := f.Apply(Or, v, f.Second(8, v)), f.newInt()
		f.Emit("FMOVD F%d, %v\n\tCMP $0, %[2]v", halves, word)
	}
	f.jumpBack("JNE", "BNE", top)
}
