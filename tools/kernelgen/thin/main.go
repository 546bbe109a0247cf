// Command thin generates the AVX2 kernels of package thin: the loop of
// sheet.peelTiles, once for each predicate, which it compiles from the Go source.
package main

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var predicates = []string{
	"nwg1", "nwg2", "carrascoForcada2", "zhangSuen1", "zhangSuen2", "guoHall1", "guoHall2",
	"blockFromNorth", "blockFromSouth", "blockFromEast", "blockFromWest",
}

func main() {
	rules := flag.String("rules", "", "the Go `file` that defines the predicates")
	flag.Parse()
	functions, err := parseFunctions(*rules)
	if err != nil {
		log.Fatal(err)
	}
	ConstraintExpr("!purego")
	for _, predicate := range predicates {
		kernel(predicate, &compiler{functions: functions, emitted: map[[2]value]value{}})
	}
	Generate()
}

func kernel(predicate string, c *compiler) {
	TEXT(predicate+"AVX2", NOSPLIT, "func(ink, other, erased *uint64, pitch int, tiles uint64) (changed uint64)")
	Pragma("noescape")
	ink, other, erased := Load(Param("ink"), GP64()), Load(Param("other"), GP64()), Load(Param("erased"), GP64())
	pitch, tiles := Load(Param("pitch"), GP64()), Load(Param("tiles"), GP64())
	westStrip, eastStrip, changed := GP64(), GP64(), GP64()
	LEAQ(Mem{Base: ink, Index: pitch, Scale: 8}, eastStrip)
	NEGQ(pitch)
	LEAQ(Mem{Base: ink, Index: pitch, Scale: 8}, westStrip)
	XORQ(changed, changed)

	Label("tile")
	offset := GP64()
	TZCNTQ(tiles, offset)
	SHLQ(Imm(5), offset)
	at := func(plane reg.Register, dy int) Mem { return Mem{Base: plane, Index: offset, Scale: 1, Disp: 8 * dy} }
	beside := func(dy int) (west, word, east value) {
		word = load(at(ink, dy))
		return shifted(word, VPSLLQ, load(at(westStrip, dy)), VPSRLQ), word,
			shifted(word, VPSRLQ, load(at(eastStrip, dy)), VPSLLQ)
	}
	p7, p0, p1 := beside(-1)
	p6, _, p2 := beside(0)
	p5, p4, p3 := beside(1)
	ring := []value{p0, p1, p2, p3, p4, p5, p6, p7}

	Comment("Gather the components that the last pass erased.")
	alone := c.call("alone", ring)
	gone := c.and(load(at(other, 0)), load(at(ink, 0)).not())
	store(c.or(c.and(alone, gone), load(at(erased, 0))), at(erased, 0))

	Comment("Apply the predicate.")
	deletes := c.call(predicate, ring)
	before := load(at(ink, 0))
	after := c.and(before, deletes.not())
	store(after, at(other, 0))

	Comment("Move the tile's bit to changed if any pixel went.")
	bit, marked := GP64(), GP64()
	BLSIQ(tiles, bit)
	LEAQ(Mem{Base: changed, Index: bit, Scale: 1}, marked)
	VPTEST(before.register, after.register)
	CMOVQCC(marked, changed)
	XORQ(bit, tiles)
	JNZ(LabelRef("tile"))

	VZEROUPPER()
	Store(changed, ReturnIndex(0))
	RET()
}

func load(from Mem) value {
	v := value{register: YMM()}
	VMOVDQU(from, v.register)
	return v
}

func store(v value, to Mem) {
	if v.inverted {
		log.Fatal("cannot store an inverted value")
	}
	VMOVDQU(v.register, to)
}

// shifted moves each word by one pixel, and fills the gap from the next strip.
func shifted(word value, shift func(...Op), next value, shiftBack func(...Op)) value {
	v := value{register: YMM()}
	shift(Imm(1), word.register, v.register)
	shiftBack(Imm(63), next.register, next.register)
	VPOR(next.register, v.register, v.register)
	return v
}
