// Lesson 11: swizzling, and its trap. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("11-swizzling") }
