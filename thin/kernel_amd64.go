//go:build !purego

package thin

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../tools/kernelgen ./thin -rules ../../thin/rules.go -out ../../thin/avx2_amd64.s -stubs ../../thin/avx2_amd64.go -pkg thin

func init() {
	vectorKernels.Add(kernel.AVX2, kernelSet{
		rules: map[Rule][2]vectorKernel{
			CarrascoForcada: {nwg1AVX2, carrascoForcada2AVX2},
			NWG:             {nwg1AVX2, nwg2AVX2},
			ZhangSuen:       {zhangSuen1AVX2, zhangSuen2AVX2},
			GuoHall:         {guoHall1AVX2, guoHall2AVX2},
		},
		blocks: [4]vectorKernel{blockFromNorthAVX2, blockFromSouthAVX2, blockFromEastAVX2, blockFromWestAVX2},
	})
}
