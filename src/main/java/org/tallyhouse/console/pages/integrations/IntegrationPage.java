package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.integrations.EntityNames;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.console.ConsolePage;

/** One integration and what its client needs; with no id, the form for a new one. */
@Named
@RequestScoped
public class IntegrationPage extends ConsolePage<IntegrationPage.Model> {
  public record Model(@Nullable ExternalSystem system, String wsdl, List<String> entities) {}

  @Inject private ExternalSystems systems;
  @Inject private EntityNames entities;
  @Inject private HttpServletRequest request;

  private List<String> imports = List.of();
  private List<String> exports = List.of();

  @Override
  protected Model read() {
    ExternalSystem system = query.text("id").isEmpty() ? null : systems.get(query.number("id"));
    URI here = URI.create(request.getRequestURL().toString());
    return new Model(
        system, here.resolve("services/StagingTablesService?wsdl").toString(), entities.names());
  }

  @Override
  protected void prefill(Model shown, Map<String, String> fields) {
    ExternalSystem system = shown.system();
    imports = system == null ? shown.entities() : system.imports();
    if (system != null) {
      exports = system.exports();
      fields.put("name", system.name());
      fields.put("description", system.description());
      fields.put("users", String.join(", ", system.users()));
    }
  }

  public void save() {
    act(
        Permission.ADMINISTER,
        () -> {
          var details =
              new ExternalSystems.Details(
                  field("name"), field("description"), list("users"), imports, exports);
          ExternalSystem before = model().system();
          ExternalSystem saved =
              before == null
                  ? systems.create(caller(), details)
                  : systems.change(caller(), before.externalSystemId(), details);
          return new FormResult(
              "The integration " + saved.name() + " has been saved.",
              links.one("integration", Long.toString(saved.externalSystemId())));
        });
  }

  public List<String> getImports() {
    return imports;
  }

  public void setImports(List<String> imports) {
    this.imports = imports;
  }

  public List<String> getExports() {
    return exports;
  }

  public void setExports(List<String> exports) {
    this.exports = exports;
  }
}
