// Package stress tests the runtime under many goroutines and failing callbacks; run it with -race.
package stress
