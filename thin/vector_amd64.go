//go:build !purego

package thin

import "golang.org/x/sys/cpu"

//go:generate go run -C ../tools/kernelgen ./thin -rules ../../thin/rules.go -out ../../thin/kernels_amd64.s -stubs ../../thin/kernels_amd64.go -pkg thin

func vectorKernels(rule Rule) (first, second vectorKernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return nil, nil
	}
	switch rule {
	case CarrascoForcada:
		return nwg1AVX2, carrascoForcada2AVX2
	case NWG:
		return nwg1AVX2, nwg2AVX2
	case ZhangSuen:
		return zhangSuen1AVX2, zhangSuen2AVX2
	case GuoHall:
		return guoHall1AVX2, guoHall2AVX2
	}
	return nil, nil
}
