// Package behaviour holds black-box tests of dispatch, associations, lifetime and memory safety.
package behaviour
