//go:build race

package behaviour_test

func init() { raceDetector = true }
