// Lesson 13: isKindOfClass: on classes. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("13-iskindofclass") }
