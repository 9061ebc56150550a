// Package rules holds the black-box tests of docs/rules.md.
//
// A file is named after the group of rules that it checks: cls, lst, cat, img,
// load, init, msg, asc, pro or mem. A test of a hazard stands with its group.
// The safety, badinput, sweep and observe files cut across the groups, and the
// helpers files hold what all of them share.
package rules
