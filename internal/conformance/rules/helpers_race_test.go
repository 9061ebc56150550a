//go:build race

package rules_test

func init() { raceDetector = true }
