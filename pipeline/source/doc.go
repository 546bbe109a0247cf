// Package source turns whatever a user has into a stream of images and samples.
package source
