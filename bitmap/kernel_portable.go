//go:build !amd64 || purego

package bitmap

import "image"

func threshold(b *Bitmap, gray *image.Gray, level uint8) { thresholdPortable(b, gray, level, 0) }

func (s *Shades) survey(pixels []uint8) { s.surveyPortable(pixels) }
