package org.tallyhouse.platform.rest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The heap that a REST method can need for what it reads from the database. {@link CallMemory}
 * works out by itself what a body or a page of ordinary rows needs.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Holds {
  int megabytes();
}
