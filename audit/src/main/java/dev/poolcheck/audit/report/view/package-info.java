/**
 * The template models. The FreeMarker templates call their methods by name, which the compiler does
 * not check; a misspelt name in an existence test, as in {@code view.name??}, is silently false.
 */
@NullMarked
package dev.poolcheck.audit.report.view;

import org.jspecify.annotations.NullMarked;
