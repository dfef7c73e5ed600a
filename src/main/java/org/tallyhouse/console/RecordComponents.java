package org.tallyhouse.console;

import static java.util.Objects.requireNonNull;

import jakarta.el.ELContext;
import jakarta.el.ELException;
import jakarta.el.ELResolver;
import jakarta.el.PropertyNotWritableException;
import org.jspecify.annotations.Nullable;

/** Lets pages write {@code load.state} for a record, which this version of EL cannot resolve. */
public class RecordComponents extends ELResolver {
  @Override
  public @Nullable Object getValue(ELContext context, @Nullable Object base, Object property) {
    if (!resolves(context, base, property)) {
      return null;
    }
    try {
      return requireNonNull(base).getClass().getMethod(property.toString()).invoke(base);
    } catch (ReflectiveOperationException e) {
      throw new ELException(e);
    }
  }

  @Override
  public @Nullable Class<?> getType(ELContext context, @Nullable Object base, Object property) {
    resolves(context, base, property);
    return null;
  }

  @Override
  public void setValue(ELContext context, @Nullable Object base, Object property, Object value) {
    if (resolves(context, base, property)) {
      throw new PropertyNotWritableException("A record cannot be changed");
    }
  }

  @Override
  public boolean isReadOnly(ELContext context, @Nullable Object base, Object property) {
    return resolves(context, base, property);
  }

  @Override
  public @Nullable Class<?> getCommonPropertyType(ELContext context, @Nullable Object base) {
    return base instanceof Record ? String.class : null;
  }

  private static boolean resolves(ELContext context, @Nullable Object base, Object property) {
    if (base instanceof Record) {
      context.setPropertyResolved(base, property);
    }
    return base instanceof Record;
  }
}
