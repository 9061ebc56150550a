// Package model tests random histories against a cache-free model of the rules.
package model
