<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- For the models of Java APIs. Their public names are given, so only private ones are checked. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength">
    <property name="max" value="100"/>
  </module>
  <module name="RegexpSingleline">
    <property name="format" value="\s$"/>
    <property name="message" value="The line ends in a space."/>
  </module>
  <module name="TreeWalker">
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <module name="Indentation">
      <property name="basicOffset" value="2"/>
      <property name="caseIndent" value="2"/>
      <property name="arrayInitIndent" value="2"/>
      <property name="lineWrappingIndentation" value="2"/>
    </module>
    <!-- It wants a lambda that starts a line at the depth of a block, not of a wrapped line. -->
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="Indentation"/>
      <property name="message" value="^'lambda"/>
    </module>
    <module name="NeedBraces"/>
    <module name="LeftCurly"/>
    <module name="RightCurly"/>
    <module name="OneStatementPerLine"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="ModifierOrder"/>
    <module name="ArrayTypeStyle"/>
    <module name="UpperEll"/>
    <module name="WhitespaceAfter"/>
    <module name="ParenPad"/>

    <module name="LocalVariableName"/>
    <module name="ParameterName"/>
    <module name="MemberName">
      <property name="applyToPublic" value="false"/>
      <property name="applyToProtected" value="false"/>
    </module>
    <module name="MethodName">
      <!-- An interface's methods count as not public. A $ keeps a name from users' subclasses. -->
      <property name="format" value="^[a-z][a-zA-Z0-9_]*\$?$"/>
      <property name="applyToPublic" value="false"/>
      <property name="applyToProtected" value="false"/>
    </module>
    <module name="ConstantName">
      <property name="applyToPublic" value="false"/>
      <property name="applyToProtected" value="false"/>
    </module>

    <module name="EmptyStatement"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
  </module>
</module>
