package org.tallyhouse.platform;

import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Singleton;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a plain class of which the application has one instance. All are created at startup, so a
 * constructor that refuses a setting stops the server before it takes any work.
 */
@Stereotype
@Singleton
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@SuppressWarnings("InjectScopeAnnotationOnInterfaceOrAbstractClass") // A stereotype passes it on.
public @interface Service {}
