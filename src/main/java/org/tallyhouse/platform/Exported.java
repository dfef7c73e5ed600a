package org.tallyhouse.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks one of the few classes through which other features may reach a feature. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Exported {}
