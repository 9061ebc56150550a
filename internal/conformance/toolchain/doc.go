// Package toolchain tests what the compiler, the linker and the manual make of the project.
package toolchain
