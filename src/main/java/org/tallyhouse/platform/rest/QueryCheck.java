package org.tallyhouse.platform.rest;

import jakarta.annotation.Priority;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/**
 * Refuses a query parameter that the REST method does not take, and a second value for one that
 * takes a single value. If it were ignored, a misspelled filter would make a list or a bulk action
 * cover everything. The parameters are read from the method's own annotations.
 */
@Provider
@Priority(Priorities.USER + 1)
public class QueryCheck implements ContainerRequestFilter {
  /** For each REST method, the Java type of each of its query parameters. */
  private final Map<Method, Map<String, Class<?>>> declared = new ConcurrentHashMap<>();

  @Context private ResourceInfo resource;

  @Override
  public void filter(ContainerRequestContext request) {
    Map<String, Class<?>> known =
        declared.computeIfAbsent(resource.getResourceMethod(), QueryCheck::parametersOf);
    List<Problem> problems = new ArrayList<>();
    request
        .getUriInfo()
        .getQueryParameters()
        .forEach((name, values) -> check(name, values, known).ifPresent(problems::add));
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
  }

  /** The size of the page that a request for a list asks for. */
  static Paging paging(ContainerRequestContext request) {
    return Paging.of(request.getUriInfo().getQueryParameters().getFirst("limit"), null);
  }

  private static Optional<Problem> check(
      String name, List<String> values, Map<String, Class<?>> known) {
    // A spare & in the address makes a parameter that has neither a name nor a value.
    if (name.isEmpty() && values.stream().allMatch(String::isEmpty)) {
      return Optional.empty();
    }
    Class<?> type = known.get(name);
    if (type == null) {
      String takes = known.isEmpty() ? "none" : String.join(", ", known.keySet());
      return problem(name, values, "is not known. This call takes " + takes);
    }
    if (values.size() > 1 && !Collection.class.isAssignableFrom(type)) {
      return problem(name, values, "is given " + values.size() + " times, but takes one value");
    }
    return Optional.empty();
  }

  private static Optional<Problem> problem(String name, List<String> values, String predicate) {
    String shown = Text.plain(name, 120);
    String cause = "The query parameter \"%s\" %s.".formatted(shown, predicate);
    return Optional.of(new Problem(null, shown, String.join(", ", values), cause, null));
  }

  private static Map<String, Class<?>> parametersOf(Method method) {
    Map<String, Class<?>> found = new TreeMap<>();
    for (Parameter parameter : method.getParameters()) {
      collect(parameter, parameter.getType(), found);
    }
    return found;
  }

  private static void collect(AnnotatedElement target, Class<?> type, Map<String, Class<?>> found) {
    QueryParam parameter = target.getAnnotation(QueryParam.class);
    if (parameter != null) {
      found.put(parameter.value(), type);
    } else if (target.isAnnotationPresent(BeanParam.class)) {
      for (Class<?> bean = type; bean != null; bean = bean.getSuperclass()) {
        for (Field field : bean.getDeclaredFields()) {
          collect(field, field.getType(), found);
        }
      }
    }
  }
}
