package org.tallyhouse.access.integrations;

import java.util.List;

/** The entities that an external system can be allowed to import or export. */
public interface EntityNames {
  List<String> names();
}
