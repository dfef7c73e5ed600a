package org.tallyhouse;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import jakarta.ws.rs.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Needs;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.rest.QueryCheck;

class ArchitectureTest {
  private static final String ROOT = "org.tallyhouse.";
  private static final Set<String> OPEN_TO_ALL = Set.of("api", "home", "platform", "access");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.tallyhouse");

  @Test
  void packagesHaveNoCycles() {
    slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void featuresReachEachOtherOnlyThroughExportedClasses() {
    assertThat(dependencies())
        .filteredOn(use -> !feature(use.getOriginClass()).equals(feature(use.getTargetClass())))
        .isNotEmpty()
        .filteredOn(use -> !OPEN_TO_ALL.contains(feature(use.getTargetClass())))
        .filteredOn(use -> !isExported(use.getTargetClass().getBaseComponentType()))
        .isEmpty();
  }

  @Test
  void whatShipsInAJarOfItsOwnNeedsNothingElseOfTheProduct() {
    Map<String, Set<String>> mayUse =
        Map.of(
            "api",
            Set.of("api"),
            "broker",
            Set.of("broker"),
            "home",
            Set.of("home"),
            "launch",
            Set.of("launch", "home"),
            "metrics",
            Set.of("metrics"));
    assertThat(dependencies())
        .filteredOn(use -> mayUse.containsKey(feature(use.getOriginClass())))
        .allMatch(use ->
            mayUse.get(feature(use.getOriginClass())).contains(feature(use.getTargetClass())));
  }

  @Test
  void theWarKnowsNoServerOrBrokerAndADriverOnlyInTwoClasses() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + "broker..", ROOT + "metrics..")
        .and()
        .haveNameNotMatching(".*\\.platform\\.db\\.(BinaryCopy|PostgresqlDriver)")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.ibm..",
            "io.openliberty..",
            "org.apache.activemq..",
            "org.apache.cxf..",
            "org.apache.derby..",
            "org.eclipse.persistence..",
            "org.postgresql..")
        .check(PRODUCT);
  }

  @Test
  void sqlStandsOnlyInTableClasses() {
    Set<String> runsSql = Set.of("update", "batch", "each", "list", "one", "number", "select");
    Set<String> buildsSql =
        Set.of(Where.class.getName(), InList.class.getName(), BulkTable.class.getName());
    assertThat(PRODUCT.stream().flatMap(type -> type.getCodeUnitCallsFromSelf().stream()))
        .filteredOn(call ->
            buildsSql.contains(call.getTargetOwner().getName())
                || (call.getTargetOwner().isEquivalentTo(Transaction.class)
                    && runsSql.contains(call.getName())))
        .isNotEmpty()
        .map(call -> call.getOriginOwner().getName())
        .filteredOn(name -> !name.matches(".*(\\.(platform\\.db|backup)\\..*|Table(\\$.*)?)"))
        .isEmpty();
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(PRODUCT.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyTheLifeCycleChangesTheStateOfALoad() {
    assertThat(PRODUCT.get(Load.class).getMethodCallsToSelf())
        .filteredOn(call -> call.getName().equals("setState"))
        .isNotEmpty()
        .allMatch(call -> call.getOriginOwner().isEquivalentTo(LoadLifecycle.class));
  }

  @Test
  void everyRestMethodSaysWhatItNeeds() {
    methods()
        .that()
        .areMetaAnnotatedWith(HttpMethod.class)
        .should()
        .beAnnotatedWith(Needs.class)
        .check(PRODUCT);
  }

  /** A parameter that was read from the address would be refused as unknown. */
  @Test
  void queryParametersAreDeclaredAndNeverReadFromTheAddress() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(QueryCheck.class)
        .should()
        .callMethodWhere(target(name("getQueryParameters")))
        .check(PRODUCT);
  }

  private static List<Dependency> dependencies() {
    return PRODUCT.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
        .toList();
  }

  private static String feature(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).replaceFirst("\\..*", "");
  }

  private static boolean isExported(JavaClass type) {
    return type.isAnnotatedWith(Exported.class)
        || type.getEnclosingClass().filter(ArchitectureTest::isExported).isPresent();
  }
}
